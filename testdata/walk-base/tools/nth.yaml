nodeTerminationHandler: {enabled: true}
