name: hunter2
