not source
