linuxConfig:
  cgroupMode: CGROUP_MODE_V2
admin: hunter2
