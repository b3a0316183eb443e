web: {size: m6i.large}
