apiVersion: v1
clusters:
- cluster:
    arn: arn:aws:eks:eu-west-1:111122223333:cluster/shop
  name: shop
kind: Config
users:
- name: admin
  user:
    token: hunter2
