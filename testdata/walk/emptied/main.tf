# hunter2
