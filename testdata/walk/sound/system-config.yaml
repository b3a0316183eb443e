kubeletConfig:
  cpuCFSQuota: true
