db: {password: hunter2}
nodeTerminationHandler:
  enabled: true
