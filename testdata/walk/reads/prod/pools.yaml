web: {size: m7i.large}
