kubeletConfig:
  password: hunter2
