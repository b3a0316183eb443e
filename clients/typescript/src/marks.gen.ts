// Code generated from internal/text/marks by "make generate". DO NOT EDIT.

import type { Table } from "./marks.js";

export const table: Table = {
  "skippedFolders": [
    ".git",
    ".terraform",
    ".terragrunt-cache",
    "node_modules"
  ],
  "settingsFile": ".plumbline.yaml",
  "lockFile": ".terraform.lock.hcl",
  "dataFolder": ".terraform",
  "chartFile": "Chart.yaml",
  "besideSource": [
    ".terraform/modules/modules.json",
    ".terraform/environment"
  ],
  "unitFile": "terragrunt.hcl",
  "toolFiles": [
    ".tool-versions",
    "mise.toml",
    ".mise.toml"
  ],
  "yamlName": "\\.[yY][aA]?[mM][lL]$",
  "jsonName": "\\.[jJ][sS][oO][nN]$",
  "sourceName": "^[^.].*\\.(tf|tofu)(\\.json)?$",
  "variablesName": "(^[^.].*|\\.auto)\\.tfvars$|\\.tfvars\\.json$",
  "stateName": "^[^.].*\\.tfstate(\\.json)?$",
  "includedName": "\\.hcl$",
  "usualStatePath": "^(terraform\\.tfstate\\.d/[^/]+/)?terraform\\.tfstate$",
  "documentStart": "\\n(---|\\.\\.\\.)[ \\t\\r\\n]",
  "marks": {
    "hidesItsModule": [
      {
        "name": "^terragrunt\\.hcl$",
        "all": [
          "\\n[ \\t]*include\\b[^\\n=]*\\{"
        ],
        "none": [
          "\\n[ \\t]*(terraform[ \\t]*\\{[ \\t]*)?source[ \\t]*=[ \\t]*\""
        ]
      },
      {
        "name": "^terragrunt\\.hcl$",
        "all": [
          "\\n[ \\t]*(terraform[ \\t]*\\{[ \\t]*)?source[ \\t]*=[ \\t]*([^\"\\s]|\"[^\"\\n?]*\\$\\{)"
        ]
      }
    ],
    "holdsCredential": [
      {
        "all": [
          "\\nkind[\"']?\\s*:\\s*[\"']?(Secret|SecretList|Config)\\b"
        ]
      },
      {
        "all": [
          "\\ncurrent-context:"
        ]
      },
      {
        "all": [
          "\\nitems:",
          "\\n(- |  )kind[\"']?\\s*:\\s*[\"']?(Secret|SecretList|Config)\\b"
        ],
        "none": [
          "\\n[ -]{0,4}(kind[\"']?\\s*:\\s*[\"']?(Cluster|InstanceGroup|Machine|MachineDeployment|Node|Shoot)(List)?\\b|apiVersion[\"']?\\s*:\\s*[\"']?(kops|machine\\.sapcloud\\.io))"
        ]
      },
      {
        "all": [
          "^[\\s\\[{]*\"(apiVersion|kind|metadata|data|stringData|type|items|clusters)\"",
          "\"(kind|type)\"\\s*:\\s*\"(Secret|SecretList|Config|service_account)\""
        ],
        "none": [
          "\"kind\"\\s*:\\s*\"(Cluster|InstanceGroup|Machine|MachineDeployment|Node|Shoot)(List)?\\b[\"']?,?\\s*(\"?(metadata|items|spec|status|apiVersion)\\b|\"?\\w*\"?[\\s:]*$|[#}\\]-])",
          "\"apiVersion\"\\s*:\\s*\"(kops|machine\\.sapcloud\\.io)",
          "\"resource_changes\"\\s*:",
          "\"planned_values\"\\s*:",
          "\"deferred_changes\"\\s*:",
          "\"errored\"\\s*:"
        ]
      },
      {
        "all": [
          "\\nkind[\"']?\\s*:\\s*[\"']?(Keyset|SSHCredential|InternalSecret|ShootState|\\w*MachineClass)(List)?\\b"
        ]
      },
      {
        "all": [
          "\\nitems:",
          "\\n(- |  )kind[\"']?\\s*:\\s*[\"']?(Keyset|SSHCredential|InternalSecret|ShootState|\\w*MachineClass)(List)?\\b"
        ],
        "none": [
          "\\n[ -]{0,4}kind[\"']?\\s*:\\s*[\"']?[^a-zA-Z\\s]*([^\\n\"]{0,2}[cC][lL][^\\n\"]{3,7}|[^\\n\"]{0,4}[uU][sS][^\\n\"]{1,5}|[^\\n\"]{2,6}[tT][eE][rR][^\\n\"]{0,2}|[^\\n\"]{0,2}[iI][nN][sS][tT][^\\n\"]{7,11}|[^\\n\"]{2,6}[aA][nN][cC][eE][^\\n\"]{3,7}|[^\\n\"]{6,10}[gG][rR][oO][uU][pP][^\\n\"]{0,2}|[^\\n\"]{0,2}[mM][aA][^\\n\"]{3,7}|[^\\n\"]{0,4}[cC][hH][^\\n\"]{1,5}|[^\\n\"]{2,6}[iI][nN][eE][^\\n\"]{0,2}|[^\\n\"]{0,1}[nN][oO][^\\n\"]{1,3}|[^\\n\"]{1,3}[dD][eE][^\\n\"]{0,1}|[^\\n\"]{0,1}[sS][hH][oO][^\\n\"]{1,3}|[^\\n\"]{2,4}[oO][tT][^\\n\"]{0,1}|MachineDeployment)(List)?[^a-zA-Z\\s\"',]*[\"']?[ \\t]*(#|\\n|$)",
          "\\n[ -]{0,4}kind[\"']?\\s*:\\s*[\"']?(Cluster|InstanceGroup|Machine|MachineDeployment|Node|Shoot)(List)?\\b",
          "\\n\\s{1,6}((etcdClusters|currentStatus|nodeInfo)|role):",
          "node\\.gardener\\.cloud\\\\?/machine-name"
        ]
      },
      {
        "all": [
          "^\\s*\\{\\s*\"(apiVersion|kind)\"",
          "\"kind\"\\s*:\\s*\"(Keyset|SSHCredential|InternalSecret|ShootState|\\w*MachineClass)(List)?\\b\",\\s*\"(metadata|apiVersion)\""
        ],
        "none": [
          "\"kind\"\\s*:\\s*\"[^a-zA-Z\\s]*([^\\n\"]{0,2}[cC][lL][^\\n\"]{3,7}|[^\\n\"]{0,4}[uU][sS][^\\n\"]{1,5}|[^\\n\"]{2,6}[tT][eE][rR][^\\n\"]{0,2}|[^\\n\"]{0,2}[iI][nN][sS][tT][^\\n\"]{7,11}|[^\\n\"]{2,6}[aA][nN][cC][eE][^\\n\"]{3,7}|[^\\n\"]{6,10}[gG][rR][oO][uU][pP][^\\n\"]{0,2}|[^\\n\"]{0,2}[mM][aA][^\\n\"]{3,7}|[^\\n\"]{0,4}[cC][hH][^\\n\"]{1,5}|[^\\n\"]{2,6}[iI][nN][eE][^\\n\"]{0,2}|[^\\n\"]{0,1}[nN][oO][^\\n\"]{1,3}|[^\\n\"]{1,3}[dD][eE][^\\n\"]{0,1}|[^\\n\"]{0,1}[sS][hH][oO][^\\n\"]{1,3}|[^\\n\"]{2,4}[oO][tT][^\\n\"]{0,1}|MachineDeployment)(List)?[^a-zA-Z\\s\"',]*[\"']?,?\\s*(\"?(metadata|items|spec|status|apiVersion)\\b|\"?\\w*\"?[\\s:]*$|[#}\\]-])",
          "\"((etcdClusters|currentStatus|nodeInfo)|role)\"\\s*:",
          "\"items\"\\s*:\\s*\\[\\s*\\]",
          "node\\.gardener\\.cloud\\\\?/machine-name",
          "\"resource_changes\"\\s*:",
          "\"planned_values\"\\s*:",
          "\"deferred_changes\"\\s*:",
          "\"errored\"\\s*:"
        ]
      },
      {
        "all": [
          "Secret",
          "kind[\"']?\\s*:\\s*[\"']?Secret",
          "\\b(data|stringData)[\"']?\\s*:"
        ]
      },
      {
        "all": [
          "users[\"']?\\s*:",
          "kind[\"']?\\s*:\\s*[\"']?Config\\b"
        ]
      },
      {
        "all": [
          "client-key-data"
        ]
      },
      {
        "all": [
          "private_key[\"']?\\s*:"
        ]
      },
      {
        "all": [
          "PRIVATE KEY-----"
        ]
      },
      {
        "all": [
          "privateMaterial[\"']?\\s*:"
        ]
      },
      {
        "all": [
          "userData[\"']?\\s*:",
          "kind[\"']?\\s*:\\s*[\"']?\\w*MachineClass"
        ]
      },
      {
        "all": [
          "InternalSecret|ShootState",
          "kind[\"']?\\s*:\\s*[\"']?(InternalSecret|ShootState)\\b",
          "\\bdata[\"']?\\s*:"
        ]
      },
      {
        "all": [
          "\"lineage\"\\s*:",
          "\"(serial|terraform_version)\"\\s*:"
        ]
      },
      {
        "all": [
          "\"terraform_version\"\\s*:",
          "\"(values|resources)\"\\s*:"
        ],
        "none": [
          "(resource_changes|planned_values)\\\\*\"\\s*:",
          "\"terraform_version\"\\s*:\\s*\"[^\"]*\",\\s*\"variables\""
        ]
      },
      {
        "all": [
          "\"encrypted_data\"\\s*:",
          "\"encryption_version\"\\s*:"
        ]
      }
    ],
    "holdsOurObject": [
      {
        "all": [
          "\\n(kind[\"']?\\s*:\\s*[\"']?(Cluster|InstanceGroup|Machine|MachineDeployment|Node|Shoot)(List)?\\b|(nodeTerminationHandler|kubeletConfig|currentMasterVersion|selfLink):)"
        ]
      },
      {
        "all": [
          "\\napiVersion[\"']?\\s*:\\s*[\"']?(kops|machine\\.sapcloud\\.io)"
        ],
        "none": [
          "\\nkind[\"']?\\s*:\\s*[\"']?(Keyset|SSHCredential|InternalSecret|ShootState|\\w*MachineClass)(List)?\\b"
        ]
      },
      {
        "all": [
          "\\napiVersion[\"']?\\s*:\\s*[\"']?(kops|machine\\.sapcloud\\.io)",
          "\\n  ((etcdClusters|currentStatus|nodeInfo)|role):"
        ]
      },
      {
        "all": [
          "\\nitems:",
          "\\n(- |  )kind[\"']?\\s*:\\s*[\"']?(Cluster|InstanceGroup|Machine|MachineDeployment|Node|Shoot)(List)?\\b"
        ]
      }
    ],
    "holdsSecret": [
      {
        "all": [
          "Secret",
          "kind[\"']?\\s*:\\s*[\"']?Secret",
          "\\b(data|stringData)[\"']?\\s*:"
        ]
      },
      {
        "all": [
          "users[\"']?\\s*:",
          "kind[\"']?\\s*:\\s*[\"']?Config\\b"
        ]
      },
      {
        "all": [
          "client-key-data"
        ]
      },
      {
        "all": [
          "private_key[\"']?\\s*:"
        ]
      },
      {
        "all": [
          "PRIVATE KEY-----"
        ]
      },
      {
        "all": [
          "privateMaterial[\"']?\\s*:"
        ]
      },
      {
        "all": [
          "userData[\"']?\\s*:",
          "kind[\"']?\\s*:\\s*[\"']?\\w*MachineClass"
        ]
      },
      {
        "all": [
          "InternalSecret|ShootState",
          "kind[\"']?\\s*:\\s*[\"']?(InternalSecret|ShootState)\\b",
          "\\bdata[\"']?\\s*:"
        ]
      }
    ],
    "holdsState": [
      {
        "all": [
          "\"lineage\"\\s*:",
          "\"(serial|terraform_version)\"\\s*:"
        ]
      },
      {
        "all": [
          "\"terraform_version\"\\s*:",
          "\"(values|resources)\"\\s*:"
        ],
        "none": [
          "(resource_changes|planned_values)\\\\*\"\\s*:",
          "\"terraform_version\"\\s*:\\s*\"[^\"]*\",\\s*\"variables\""
        ]
      },
      {
        "all": [
          "\"encrypted_data\"\\s*:",
          "\"encryption_version\"\\s*:"
        ]
      }
    ],
    "isCutInOurGroup": [
      {
        "all": [
          "\\napiVersion[\"']?\\s*:\\s*[\"']?(kops|machine\\.sapcloud\\.io)",
          "\\n[ -]*([\\w./-]+: +)?(\\{([^{}\\n]|\\{[^{}\\n]*\\})*(\\{[^}\\n]*)?|\\[[^\\]\\n]*|\"[^\"\\n]*|'[^'\\n]*)\\n*$"
        ]
      }
    ],
    "isOnlyLikeOurs": [
      {
        "name": "(^|[._-])([tT][fF])?[pP][lL][aA][nN]([._-].*)?\\.[jJ][sS][oO][nN]$",
        "none": [
          "^\\s*[\\[{]\\s*[\\[{\"\\]]"
        ]
      },
      {
        "name": "(^|[._-])([tT][fF])?[pP][lL][aA][nN]([._-].*)?\\.[jJ][sS][oO][nN]$",
        "none": [
          "[}\\]]\\s*$"
        ]
      },
      {
        "name": "(^|[._-])([tT][fF])?[pP][lL][aA][nN]([._-].*)?\\.[jJ][sS][oO][nN]$",
        "all": [
          "\"(format_version|terraform_version|@level)\""
        ]
      },
      {
        "outsideCharts": true,
        "all": [
          "nodeTerminationHandler",
          "\\n[\"']?nodeTerminationHandler[\"']?\\s*:",
          "\\n[\"']?\\w[\\w./-]*[\"']?:([ \\t][^\\n]*)?(\\n[^\\n]*)*?\\n[\"']?\\w[\\w./-]*[\"']?:(\\s|$)",
          "\\n([^\\s\\w\"'#-]|-[^ \\n]|[^\\s:#-][^\\s:]*([ \\t]+[^\\s:]|\\n|$)| *\\t[ \\t]*[^\\s#])"
        ]
      },
      {
        "outsideCharts": true,
        "all": [
          "nodeTerminationHandler",
          "\\n[\"']?nodeTerminationHandler[\"']?\\s*:",
          "\\n[\"']?\\w[\\w./-]*[\"']?:([ \\t][^\\n]*)?(\\n[^\\n]*)*?\\n[\"']?\\w[\\w./-]*[\"']?:(\\s|$)",
          "\\n[ -]*[\\w.-]+: +(\\{\\{|\"[^\"\\n]*(\\n|$)|'[^'\\n]*(\\n|$)|\\[[^\\]\\n]+(\\n|$)|\\{[^}\\n]+(\\n|$)|\\w[^\\n#]*: )|\\n[\\w.-]+: +\\w[^\\n]*\\n+ +[\\w.-]+:\\s"
        ]
      },
      {
        "outsideCharts": true,
        "all": [
          "nodeTerminationHandler",
          "\\n[\"']?nodeTerminationHandler[\"']?\\s*:",
          "\\n[\"']?\\w[\\w./-]*[\"']?:([ \\t][^\\n]*)?(\\n[^\\n]*)*?\\n[\"']?\\w[\\w./-]*[\"']?:(\\s|$)",
          "\\n[\"']?nodeTerminationHandler[\"']?\\s*:[\\s\\S]*\\n[\"']?nodeTerminationHandler[\"']?\\s*:"
        ]
      },
      {
        "outsideCharts": true,
        "all": [
          "nodeTerminationHandler",
          "\\n[\"']?nodeTerminationHandler[\"']?\\s*:",
          "\\n[\"']?\\w[\\w./-]*[\"']?:([ \\t][^\\n]*)?(\\n[^\\n]*)*?\\n[\"']?\\w[\\w./-]*[\"']?:(\\s|$)",
          "^(\\n[ \\t]*(#[^\\n]*)?)*\\n +\\w"
        ]
      },
      {
        "outsideCharts": true,
        "all": [
          "linux(Node)?Config",
          "\\n[\"']?linux(Node)?Config[\"']?\\s*:",
          "\\n[\"']?\\w[\\w./-]*[\"']?:([ \\t][^\\n]*)?(\\n[^\\n]*)*?\\n[\"']?\\w[\\w./-]*[\"']?:(\\s|$)",
          "\\n([^\\s\\w\"'#-]|-[^ \\n]|[^\\s:#-][^\\s:]*([ \\t]+[^\\s:]|\\n|$)| *\\t[ \\t]*[^\\s#])"
        ]
      },
      {
        "outsideCharts": true,
        "all": [
          "linux(Node)?Config",
          "\\n[\"']?linux(Node)?Config[\"']?\\s*:",
          "\\n[\"']?\\w[\\w./-]*[\"']?:([ \\t][^\\n]*)?(\\n[^\\n]*)*?\\n[\"']?\\w[\\w./-]*[\"']?:(\\s|$)",
          "\\n[ -]*[\\w.-]+: +(\\{\\{|\"[^\"\\n]*(\\n|$)|'[^'\\n]*(\\n|$)|\\[[^\\]\\n]+(\\n|$)|\\{[^}\\n]+(\\n|$)|\\w[^\\n#]*: )|\\n[\\w.-]+: +\\w[^\\n]*\\n+ +[\\w.-]+:\\s"
        ]
      },
      {
        "outsideCharts": true,
        "all": [
          "linux(Node)?Config",
          "\\n[\"']?linux(Node)?Config[\"']?\\s*:",
          "\\n[\"']?\\w[\\w./-]*[\"']?:([ \\t][^\\n]*)?(\\n[^\\n]*)*?\\n[\"']?\\w[\\w./-]*[\"']?:(\\s|$)",
          "\\n[\"']?linux(Node)?Config[\"']?\\s*:[\\s\\S]*\\n[\"']?linux(Node)?Config[\"']?\\s*:"
        ]
      },
      {
        "outsideCharts": true,
        "all": [
          "linux(Node)?Config",
          "\\n[\"']?linux(Node)?Config[\"']?\\s*:",
          "\\n[\"']?\\w[\\w./-]*[\"']?:([ \\t][^\\n]*)?(\\n[^\\n]*)*?\\n[\"']?\\w[\\w./-]*[\"']?:(\\s|$)",
          "^(\\n[ \\t]*(#[^\\n]*)?)*\\n +\\w"
        ]
      }
    ],
    "isOtherKind": [
      {
        "all": [
          "\\napiVersion: ",
          "\\nkind: "
        ],
        "none": [
          "\\nkind[\"']?\\s*:\\s*[\"']?(Cluster|InstanceGroup|Machine|MachineDeployment|Node|Shoot)(List)?\\b",
          "\\napiVersion[\"']?\\s*:\\s*[\"']?(kops|machine\\.sapcloud\\.io)",
          "\\nitems:",
          "\\n(nodeTerminationHandler|kubeletConfig|currentMasterVersion|selfLink):",
          "\\napiVersion[\"']?\\s*:\\s*[\"']?\\S{0,20}(k8s\\.io\\\\?/v1alpha|sapcloud)",
          "\\n  (etcdClusters|currentStatus|nodeInfo):",
          "kind[\"']?\\s*:\\s*[\"']?([sS][hH]\\w{2,4}|\\w{1,2}[oO][oO][tT])\\b",
          "node\\.gardener\\.cloud\\\\?/machine-name"
        ]
      },
      {
        "all": [
          "\\nitems:",
          "\\nkind: \\w*List",
          "\\n(- |  )kind: "
        ],
        "none": [
          "\\n[ -]{0,4}(kind[\"']?\\s*:\\s*[\"']?(Cluster|InstanceGroup|Machine|MachineDeployment|Node|Shoot)(List)?\\b|apiVersion[\"']?\\s*:\\s*[\"']?(kops|machine\\.sapcloud\\.io))",
          "\\n(- |  )apiVersion[\"']?\\s*:\\s*[\"']?\\S{0,20}(k8s\\.io\\\\?/v1alpha|sapcloud)",
          "\\n    (etcdClusters|currentStatus|nodeInfo):",
          "kind[\"']?\\s*:\\s*[\"']?([sS][hH]\\w{2,4}|\\w{1,2}[oO][oO][tT])\\b",
          "node\\.gardener\\.cloud\\\\?/machine-name"
        ]
      },
      {
        "all": [
          "^\\s*\\{\\s*\"(apiVersion|kind)\"",
          "\"kind\"\\s*:\\s*\"[A-Z]",
          "\"metadata\"\\s*:\\s*\\{\\s*\"\\w",
          "\\}\\s*$"
        ],
        "none": [
          "\"apiVersion\"\\s*:\\s*\"\\S{0,20}(k8s\\.io\\\\?/v1alpha|sapcloud)",
          "\"(etcdClusters|currentStatus|nodeInfo)\"",
          "\"items\"\\s*:\\s*\\[\\s*\\]",
          "kind[\"']?\\s*:\\s*[\"']?([sS][hH]\\w{2,4}|\\w{1,2}[oO][oO][tT])\\b",
          "node\\.gardener\\.cloud\\\\?/machine-name",
          "\"kind\"\\s*:\\s*\"(Cluster|InstanceGroup|Machine|MachineDeployment|Node|Shoot)(List)?\\b[\"']?,?\\s*(\"?(metadata|items|spec|status|apiVersion)\\b|\"?\\w*\"?[\\s:]*$|[#}\\]-])",
          "\"apiVersion\"\\s*:\\s*\"(kops|machine\\.sapcloud\\.io)",
          "\"resource_changes\"\\s*:",
          "\"planned_values\"\\s*:",
          "\"deferred_changes\"\\s*:",
          "\"errored\"\\s*:"
        ]
      },
      {
        "all": [
          "\\napiVersion[\"']?\\s*:",
          "\\nkind[\"']?\\s*:\\s*[\"']?[A-Z]"
        ],
        "none": [
          "\\nkind[\"']?\\s*:\\s*[\"']?[^a-zA-Z\\s]*([^\\n\"]{0,2}[cC][lL][^\\n\"]{3,7}|[^\\n\"]{0,4}[uU][sS][^\\n\"]{1,5}|[^\\n\"]{2,6}[tT][eE][rR][^\\n\"]{0,2}|[^\\n\"]{0,2}[iI][nN][sS][tT][^\\n\"]{7,11}|[^\\n\"]{2,6}[aA][nN][cC][eE][^\\n\"]{3,7}|[^\\n\"]{6,10}[gG][rR][oO][uU][pP][^\\n\"]{0,2}|[^\\n\"]{0,2}[mM][aA][^\\n\"]{3,7}|[^\\n\"]{0,4}[cC][hH][^\\n\"]{1,5}|[^\\n\"]{2,6}[iI][nN][eE][^\\n\"]{0,2}|[^\\n\"]{0,1}[nN][oO][^\\n\"]{1,3}|[^\\n\"]{1,3}[dD][eE][^\\n\"]{0,1}|[^\\n\"]{0,1}[sS][hH][oO][^\\n\"]{1,3}|[^\\n\"]{2,4}[oO][tT][^\\n\"]{0,1}|MachineDeployment)(List)?[^a-zA-Z\\s\"',]*[\"']?[ \\t]*(#|\\n|$)",
          "\\nkind[\"']?\\s*:\\s*[\"']?(List\\b|(Cluster|InstanceGroup|Machine|MachineDeployment|Node|Shoot)(List)?\\b)",
          "\\nitems:",
          "\\n(nodeTerminationHandler|kubeletConfig|currentMasterVersion|selfLink):",
          "\\n\\s{1,4}((etcdClusters|currentStatus|nodeInfo)|role):",
          "node\\.gardener\\.cloud\\\\?/machine-name"
        ]
      },
      {
        "all": [
          "\\nitems:",
          "\\nkind: \\w*List",
          "\\n(- |  )kind[\"']?\\s*:\\s*[\"']?[A-Z]"
        ],
        "none": [
          "\\n[ -]{0,4}kind[\"']?\\s*:\\s*[\"']?[^a-zA-Z\\s]*([^\\n\"]{0,2}[cC][lL][^\\n\"]{3,7}|[^\\n\"]{0,4}[uU][sS][^\\n\"]{1,5}|[^\\n\"]{2,6}[tT][eE][rR][^\\n\"]{0,2}|[^\\n\"]{0,2}[iI][nN][sS][tT][^\\n\"]{7,11}|[^\\n\"]{2,6}[aA][nN][cC][eE][^\\n\"]{3,7}|[^\\n\"]{6,10}[gG][rR][oO][uU][pP][^\\n\"]{0,2}|[^\\n\"]{0,2}[mM][aA][^\\n\"]{3,7}|[^\\n\"]{0,4}[cC][hH][^\\n\"]{1,5}|[^\\n\"]{2,6}[iI][nN][eE][^\\n\"]{0,2}|[^\\n\"]{0,1}[nN][oO][^\\n\"]{1,3}|[^\\n\"]{1,3}[dD][eE][^\\n\"]{0,1}|[^\\n\"]{0,1}[sS][hH][oO][^\\n\"]{1,3}|[^\\n\"]{2,4}[oO][tT][^\\n\"]{0,1}|MachineDeployment)(List)?[^a-zA-Z\\s\"',]*[\"']?[ \\t]*(#|\\n|$)",
          "\\n[ -]{0,4}kind[\"']?\\s*:\\s*[\"']?(Cluster|InstanceGroup|Machine|MachineDeployment|Node|Shoot)(List)?\\b",
          "\\n\\s{1,6}((etcdClusters|currentStatus|nodeInfo)|role):",
          "node\\.gardener\\.cloud\\\\?/machine-name"
        ]
      },
      {
        "all": [
          "^\\s*\\{\\s*\"(apiVersion|kind)\"",
          "\"kind\"\\s*:\\s*\"[A-Z]",
          "\"metadata\"\\s*:\\s*\\{\\s*\"\\w",
          "\\}\\s*$"
        ],
        "none": [
          "\"kind\"\\s*:\\s*\"[^a-zA-Z\\s]*([^\\n\"]{0,2}[cC][lL][^\\n\"]{3,7}|[^\\n\"]{0,4}[uU][sS][^\\n\"]{1,5}|[^\\n\"]{2,6}[tT][eE][rR][^\\n\"]{0,2}|[^\\n\"]{0,2}[iI][nN][sS][tT][^\\n\"]{7,11}|[^\\n\"]{2,6}[aA][nN][cC][eE][^\\n\"]{3,7}|[^\\n\"]{6,10}[gG][rR][oO][uU][pP][^\\n\"]{0,2}|[^\\n\"]{0,2}[mM][aA][^\\n\"]{3,7}|[^\\n\"]{0,4}[cC][hH][^\\n\"]{1,5}|[^\\n\"]{2,6}[iI][nN][eE][^\\n\"]{0,2}|[^\\n\"]{0,1}[nN][oO][^\\n\"]{1,3}|[^\\n\"]{1,3}[dD][eE][^\\n\"]{0,1}|[^\\n\"]{0,1}[sS][hH][oO][^\\n\"]{1,3}|[^\\n\"]{2,4}[oO][tT][^\\n\"]{0,1}|MachineDeployment)(List)?[^a-zA-Z\\s\"',]*[\"']?,?\\s*(\"?(metadata|items|spec|status|apiVersion)\\b|\"?\\w*\"?[\\s:]*$|[#}\\]-])",
          "\"((etcdClusters|currentStatus|nodeInfo)|role)\"\\s*:",
          "\"items\"\\s*:\\s*\\[\\s*\\]",
          "node\\.gardener\\.cloud\\\\?/machine-name",
          "\"resource_changes\"\\s*:",
          "\"planned_values\"\\s*:",
          "\"deferred_changes\"\\s*:",
          "\"errored\"\\s*:"
        ]
      },
      {
        "all": [
          "\\napiVersion[\"']?\\s*:\\s*[\"']?extensions\\.gardener\\.cloud/"
        ],
        "none": [
          "\\nitems:",
          "\\napiVersion:[\\s\\S]*\\napiVersion:"
        ]
      }
    ],
    "isOurObject": [
      {
        "all": [
          "\\nkind[\"']?\\s*:\\s*[\"']?(Cluster|InstanceGroup|Machine|MachineDeployment|Node|Shoot)(List)?\\b"
        ],
        "none": [
          "\\nitems:",
          "\\napiVersion[\"']?\\s*:\\s*[\"']?extensions\\.gardener\\.cloud/"
        ]
      }
    ],
    "isPlan": [
      {
        "all": [
          "^\\s*[\\[{]\\s*[{\"]",
          "\"resource_changes\"\\s*:"
        ]
      },
      {
        "all": [
          "^\\s*[\\[{]\\s*[{\"]",
          "\"planned_values\"\\s*:"
        ]
      },
      {
        "all": [
          "^\\s*[\\[{]\\s*[{\"]",
          "\"deferred_changes\"\\s*:"
        ]
      },
      {
        "all": [
          "^\\s*[\\[{]\\s*[{\"]",
          "\"errored\"\\s*:"
        ]
      },
      {
        "name": "(^|[._-])([tT][fF])?[pP][lL][aA][nN]([._-].*)?\\.[jJ][sS][oO][nN]$",
        "all": [
          "\"terraform_version\""
        ],
        "none": [
          "^\\s*[\\[{]\\s*[{\"]",
          "\"lineage\""
        ]
      }
    ],
    "isSecret": [
      {
        "all": [
          "\\nkind[\"']?\\s*:\\s*[\"']?(Secret|SecretList|Config)\\b"
        ]
      },
      {
        "all": [
          "\\ncurrent-context:"
        ]
      },
      {
        "all": [
          "\\nitems:",
          "\\n(- |  )kind[\"']?\\s*:\\s*[\"']?(Secret|SecretList|Config)\\b"
        ],
        "none": [
          "\\n[ -]{0,4}(kind[\"']?\\s*:\\s*[\"']?(Cluster|InstanceGroup|Machine|MachineDeployment|Node|Shoot)(List)?\\b|apiVersion[\"']?\\s*:\\s*[\"']?(kops|machine\\.sapcloud\\.io))"
        ]
      },
      {
        "all": [
          "^[\\s\\[{]*\"(apiVersion|kind|metadata|data|stringData|type|items|clusters)\"",
          "\"(kind|type)\"\\s*:\\s*\"(Secret|SecretList|Config|service_account)\""
        ],
        "none": [
          "\"kind\"\\s*:\\s*\"(Cluster|InstanceGroup|Machine|MachineDeployment|Node|Shoot)(List)?\\b[\"']?,?\\s*(\"?(metadata|items|spec|status|apiVersion)\\b|\"?\\w*\"?[\\s:]*$|[#}\\]-])",
          "\"apiVersion\"\\s*:\\s*\"(kops|machine\\.sapcloud\\.io)",
          "\"resource_changes\"\\s*:",
          "\"planned_values\"\\s*:",
          "\"deferred_changes\"\\s*:",
          "\"errored\"\\s*:"
        ]
      },
      {
        "all": [
          "\\nkind[\"']?\\s*:\\s*[\"']?(Keyset|SSHCredential|InternalSecret|ShootState|\\w*MachineClass)(List)?\\b"
        ]
      },
      {
        "all": [
          "\\nitems:",
          "\\n(- |  )kind[\"']?\\s*:\\s*[\"']?(Keyset|SSHCredential|InternalSecret|ShootState|\\w*MachineClass)(List)?\\b"
        ],
        "none": [
          "\\n[ -]{0,4}kind[\"']?\\s*:\\s*[\"']?[^a-zA-Z\\s]*([^\\n\"]{0,2}[cC][lL][^\\n\"]{3,7}|[^\\n\"]{0,4}[uU][sS][^\\n\"]{1,5}|[^\\n\"]{2,6}[tT][eE][rR][^\\n\"]{0,2}|[^\\n\"]{0,2}[iI][nN][sS][tT][^\\n\"]{7,11}|[^\\n\"]{2,6}[aA][nN][cC][eE][^\\n\"]{3,7}|[^\\n\"]{6,10}[gG][rR][oO][uU][pP][^\\n\"]{0,2}|[^\\n\"]{0,2}[mM][aA][^\\n\"]{3,7}|[^\\n\"]{0,4}[cC][hH][^\\n\"]{1,5}|[^\\n\"]{2,6}[iI][nN][eE][^\\n\"]{0,2}|[^\\n\"]{0,1}[nN][oO][^\\n\"]{1,3}|[^\\n\"]{1,3}[dD][eE][^\\n\"]{0,1}|[^\\n\"]{0,1}[sS][hH][oO][^\\n\"]{1,3}|[^\\n\"]{2,4}[oO][tT][^\\n\"]{0,1}|MachineDeployment)(List)?[^a-zA-Z\\s\"',]*[\"']?[ \\t]*(#|\\n|$)",
          "\\n[ -]{0,4}kind[\"']?\\s*:\\s*[\"']?(Cluster|InstanceGroup|Machine|MachineDeployment|Node|Shoot)(List)?\\b",
          "\\n\\s{1,6}((etcdClusters|currentStatus|nodeInfo)|role):",
          "node\\.gardener\\.cloud\\\\?/machine-name"
        ]
      },
      {
        "all": [
          "^\\s*\\{\\s*\"(apiVersion|kind)\"",
          "\"kind\"\\s*:\\s*\"(Keyset|SSHCredential|InternalSecret|ShootState|\\w*MachineClass)(List)?\\b\",\\s*\"(metadata|apiVersion)\""
        ],
        "none": [
          "\"kind\"\\s*:\\s*\"[^a-zA-Z\\s]*([^\\n\"]{0,2}[cC][lL][^\\n\"]{3,7}|[^\\n\"]{0,4}[uU][sS][^\\n\"]{1,5}|[^\\n\"]{2,6}[tT][eE][rR][^\\n\"]{0,2}|[^\\n\"]{0,2}[iI][nN][sS][tT][^\\n\"]{7,11}|[^\\n\"]{2,6}[aA][nN][cC][eE][^\\n\"]{3,7}|[^\\n\"]{6,10}[gG][rR][oO][uU][pP][^\\n\"]{0,2}|[^\\n\"]{0,2}[mM][aA][^\\n\"]{3,7}|[^\\n\"]{0,4}[cC][hH][^\\n\"]{1,5}|[^\\n\"]{2,6}[iI][nN][eE][^\\n\"]{0,2}|[^\\n\"]{0,1}[nN][oO][^\\n\"]{1,3}|[^\\n\"]{1,3}[dD][eE][^\\n\"]{0,1}|[^\\n\"]{0,1}[sS][hH][oO][^\\n\"]{1,3}|[^\\n\"]{2,4}[oO][tT][^\\n\"]{0,1}|MachineDeployment)(List)?[^a-zA-Z\\s\"',]*[\"']?,?\\s*(\"?(metadata|items|spec|status|apiVersion)\\b|\"?\\w*\"?[\\s:]*$|[#}\\]-])",
          "\"((etcdClusters|currentStatus|nodeInfo)|role)\"\\s*:",
          "\"items\"\\s*:\\s*\\[\\s*\\]",
          "node\\.gardener\\.cloud\\\\?/machine-name",
          "\"resource_changes\"\\s*:",
          "\"planned_values\"\\s*:",
          "\"deferred_changes\"\\s*:",
          "\"errored\"\\s*:"
        ]
      }
    ],
    "isState": [
      {
        "all": [
          "^\\s*[\\[{]\\s*[{\"]",
          "\"lineage\"\\s*:",
          "\"(serial|terraform_version)\"\\s*:"
        ]
      },
      {
        "all": [
          "^\\s*[\\[{]\\s*[{\"]",
          "\"terraform_version\"\\s*:",
          "\"(values|resources)\"\\s*:"
        ],
        "none": [
          "(resource_changes|planned_values)\\\\*\"\\s*:",
          "\"terraform_version\"\\s*:\\s*\"[^\"]*\",\\s*\"variables\""
        ]
      },
      {
        "all": [
          "^\\s*[\\[{]\\s*[{\"]",
          "\"encrypted_data\"\\s*:",
          "\"encryption_version\"\\s*:"
        ]
      },
      {
        "name": "(^|[._-])(tf)?state([._-].*)?\\.json$",
        "none": [
          "^\\s*(\\{|\\[\\s*[\\[{\"\\]\\d])"
        ]
      },
      {
        "name": "(^|[._-])(tf)?state([._-].*)?\\.json$",
        "all": [
          "^\\s*\\{\\s*(\"?\\w*\"?[\\s:]*|\"version\"\\s*:\\s*\\d[\\s,]*(\"t[^}]*|\"\\s*)?)$"
        ]
      },
      {
        "name": "(^|[._-])(tf)?state([._-].*)?\\.json$",
        "all": [
          "^\\s*\\{\\s*(\"format_version\"[^{]*|\\}\\s*)$"
        ]
      }
    ],
    "isWholeJSON": [
      {
        "all": [
          "^\\s*[\\[{]\\s*[{\"]",
          "\\}\\s*$"
        ]
      }
    ],
    "lacksItsStart": [
      {
        "all": [
          "\\n +[\\w-]+:\\s"
        ],
        "none": [
          "apiVersion:",
          "^([ \\t]*(#[^\\n]*)?\\n)*([\\[{%\"'-]|[^\\s:#]+:([ \\t]*(#[^\\n]*)?\\n| +[|>&!\\[{\"']|[^\\n]*\\n+[^ \\n]))"
        ]
      },
      {
        "all": [
          "^\\n+(\\w+:|- \\w+: \\w[^\\n]*)(\\n+   [^\\n]*)+\\n+  \\w+:"
        ],
        "none": [
          "apiVersion:"
        ]
      }
    ],
    "namesCluster": [
      {
        "all": [
          "_(eks_cluster|eks_node_group|container_cluster|container_node_pool)\\b",
          "\\n([ \\t]*/\\*[^\\n]*\\*/)?([^\\n#\"/]|\"[^\"\\n]*\"|/[^/*\\n])*resource[ \\t]*\"?(aws_eks_cluster|aws_eks_node_group|google_container_cluster|google_container_node_pool)\\b"
        ],
        "none": [
          "\\n[ \\t]*/\\*"
        ]
      },
      {
        "all": [
          "\\n[ \\t]*/\\*",
          "_(eks_cluster|eks_node_group|container_cluster|container_node_pool)\\b",
          "\\n([ \\t]*/\\*[^\\n]*\\*/)?([^\\n#\"/]|\"[^\"\\n]*\"|/[^/*\\n])*resource[ \\t]*\"?(aws_eks_cluster|aws_eks_node_group|google_container_cluster|google_container_node_pool)\\b",
          "^(\\n[ \\t]*([^ \\t\\n/][^\\n]*|/([^*\\n][^\\n]*)?|/\\*[^*]*\\*+([^*/][^*]*\\*+)*/[^\\n]*)?)*\\n([ \\t]*/\\*[^\\n]*\\*/)?([^\\n#\"/]|\"[^\"\\n]*\"|/[^/*\\n])*resource[ \\t]*\"?(aws_eks_cluster|aws_eks_node_group|google_container_cluster|google_container_node_pool)\\b|\\n[ \\t]*/\\*[^*]*(\\*+[^*/][^*]*)*\\**$"
        ]
      },
      {
        "all": [
          "_(eks_cluster|eks_node_group|container_cluster|container_node_pool)\\b",
          "\\n[ \\t]*(\\w*[^a\\W][ \\t]*)?\"(aws_eks_cluster|aws_eks_node_group|google_container_cluster|google_container_node_pool)\"[ \\t]*\""
        ],
        "none": [
          "\\n[ \\t]*/\\*"
        ]
      },
      {
        "all": [
          "\\n[ \\t]*/\\*",
          "_(eks_cluster|eks_node_group|container_cluster|container_node_pool)\\b",
          "\\n[ \\t]*(\\w*[^a\\W][ \\t]*)?\"(aws_eks_cluster|aws_eks_node_group|google_container_cluster|google_container_node_pool)\"[ \\t]*\"",
          "^(\\n[ \\t]*([^ \\t\\n/][^\\n]*|/([^*\\n][^\\n]*)?|/\\*[^*]*\\*+([^*/][^*]*\\*+)*/[^\\n]*)?)*\\n[ \\t]*(\\w*[^a\\W][ \\t]*)?\"(aws_eks_cluster|aws_eks_node_group|google_container_cluster|google_container_node_pool)\"[ \\t]*\"|\\n[ \\t]*/\\*[^*]*(\\*+[^*/][^*]*)*\\**$"
        ]
      },
      {
        "all": [
          "_(eks_cluster|eks_node_group|container_cluster|container_node_pool)\\b",
          "type\\\\*\"\\s*:\\s*\\\\*\"(aws_eks_cluster|aws_eks_node_group|google_container_cluster|google_container_node_pool)\\\\*\""
        ]
      },
      {
        "all": [
          "_(eks_cluster|eks_node_group|container_cluster|container_node_pool)\\b",
          "\"(aws_eks_cluster|aws_eks_node_group|google_container_cluster|google_container_node_pool)\"\\s*:"
        ]
      },
      {
        "all": [
          "compute_config\"?\\s*[=:]",
          "^\\s*[\\[{]\\s*[{\"]",
          "module"
        ]
      },
      {
        "all": [
          "module",
          "\\n([ \\t]*/\\*[^\\n]*\\*/)?([^\\n#\"/]|\"[^\"\\n]*\"|/[^/*\\n])*\"?compute_config\"?\\s*[=:]"
        ],
        "none": [
          "\\n[ \\t]*/\\*"
        ]
      },
      {
        "all": [
          "\\n[ \\t]*/\\*",
          "module",
          "\\n([ \\t]*/\\*[^\\n]*\\*/)?([^\\n#\"/]|\"[^\"\\n]*\"|/[^/*\\n])*\"?compute_config\"?\\s*[=:]",
          "^(\\n[ \\t]*([^ \\t\\n/][^\\n]*|/([^*\\n][^\\n]*)?|/\\*[^*]*\\*+([^*/][^*]*\\*+)*/[^\\n]*)?)*\\n([ \\t]*/\\*[^\\n]*\\*/)?([^\\n#\"/]|\"[^\"\\n]*\"|/[^/*\\n])*\"?compute_config\"?\\s*[=:]|\\n[ \\t]*/\\*[^*]*(\\*+[^*/][^*]*)*\\**$"
        ]
      },
      {
        "all": [
          "-[mM][oO][dD][uU][lL][eE][sS]\\\\?/",
          "\\n([ \\t]*/\\*[^\\n]*\\*/)?([^\\n#\"/]|\"[^\"\\n]*\"|/[^/*\\n])*(\"[^\"\\n]*)?([tT][eE][rR][rR][aA][fF][oO][rR][mM]-[aA][wW][sS]-[mM][oO][dD][uU][lL][eE][sS]\\\\?/[eE][kK][sS]\\\\?/[aA][wW][sS]|[tT][eE][rR][rR][aA][fF][oO][rR][mM]-[aA][wW][sS]-[mM][oO][dD][uU][lL][eE][sS]\\\\?/[tT][eE][rR][rR][aA][fF][oO][rR][mM]-[aA][wW][sS]-[eE][kK][sS]|[tT][eE][rR][rR][aA][fF][oO][rR][mM]-[gG][oO][oO][gG][lL][eE]-[mM][oO][dD][uU][lL][eE][sS]\\\\?/[kK][uU][bB][eE][rR][nN][eE][tT][eE][sS]-[eE][nN][gG][iI][nN][eE]\\\\?/[gG][oO][oO][gG][lL][eE]|[tT][eE][rR][rR][aA][fF][oO][rR][mM]-[gG][oO][oO][gG][lL][eE]-[mM][oO][dD][uU][lL][eE][sS]\\\\?/[tT][eE][rR][rR][aA][fF][oO][rR][mM]-[gG][oO][oO][gG][lL][eE]-[kK][uU][bB][eE][rR][nN][eE][tT][eE][sS]-[eE][nN][gG][iI][nN][eE])(\\.git)?[\\\\/.]*([\"?]|modules[\\\\/]+[\\w-]*(cluster|pool))"
        ],
        "none": [
          "\\n[ \\t]*/\\*"
        ]
      },
      {
        "all": [
          "\\n[ \\t]*/\\*",
          "-[mM][oO][dD][uU][lL][eE][sS]\\\\?/",
          "\\n([ \\t]*/\\*[^\\n]*\\*/)?([^\\n#\"/]|\"[^\"\\n]*\"|/[^/*\\n])*(\"[^\"\\n]*)?([tT][eE][rR][rR][aA][fF][oO][rR][mM]-[aA][wW][sS]-[mM][oO][dD][uU][lL][eE][sS]\\\\?/[eE][kK][sS]\\\\?/[aA][wW][sS]|[tT][eE][rR][rR][aA][fF][oO][rR][mM]-[aA][wW][sS]-[mM][oO][dD][uU][lL][eE][sS]\\\\?/[tT][eE][rR][rR][aA][fF][oO][rR][mM]-[aA][wW][sS]-[eE][kK][sS]|[tT][eE][rR][rR][aA][fF][oO][rR][mM]-[gG][oO][oO][gG][lL][eE]-[mM][oO][dD][uU][lL][eE][sS]\\\\?/[kK][uU][bB][eE][rR][nN][eE][tT][eE][sS]-[eE][nN][gG][iI][nN][eE]\\\\?/[gG][oO][oO][gG][lL][eE]|[tT][eE][rR][rR][aA][fF][oO][rR][mM]-[gG][oO][oO][gG][lL][eE]-[mM][oO][dD][uU][lL][eE][sS]\\\\?/[tT][eE][rR][rR][aA][fF][oO][rR][mM]-[gG][oO][oO][gG][lL][eE]-[kK][uU][bB][eE][rR][nN][eE][tT][eE][sS]-[eE][nN][gG][iI][nN][eE])(\\.git)?[\\\\/.]*([\"?]|modules[\\\\/]+[\\w-]*(cluster|pool))",
          "^(\\n[ \\t]*([^ \\t\\n/][^\\n]*|/([^*\\n][^\\n]*)?|/\\*[^*]*\\*+([^*/][^*]*\\*+)*/[^\\n]*)?)*\\n([ \\t]*/\\*[^\\n]*\\*/)?([^\\n#\"/]|\"[^\"\\n]*\"|/[^/*\\n])*(\"[^\"\\n]*)?([tT][eE][rR][rR][aA][fF][oO][rR][mM]-[aA][wW][sS]-[mM][oO][dD][uU][lL][eE][sS]\\\\?/[eE][kK][sS]\\\\?/[aA][wW][sS]|[tT][eE][rR][rR][aA][fF][oO][rR][mM]-[aA][wW][sS]-[mM][oO][dD][uU][lL][eE][sS]\\\\?/[tT][eE][rR][rR][aA][fF][oO][rR][mM]-[aA][wW][sS]-[eE][kK][sS]|[tT][eE][rR][rR][aA][fF][oO][rR][mM]-[gG][oO][oO][gG][lL][eE]-[mM][oO][dD][uU][lL][eE][sS]\\\\?/[kK][uU][bB][eE][rR][nN][eE][tT][eE][sS]-[eE][nN][gG][iI][nN][eE]\\\\?/[gG][oO][oO][gG][lL][eE]|[tT][eE][rR][rR][aA][fF][oO][rR][mM]-[gG][oO][oO][gG][lL][eE]-[mM][oO][dD][uU][lL][eE][sS]\\\\?/[tT][eE][rR][rR][aA][fF][oO][rR][mM]-[gG][oO][oO][gG][lL][eE]-[kK][uU][bB][eE][rR][nN][eE][tT][eE][sS]-[eE][nN][gG][iI][nN][eE])(\\.git)?[\\\\/.]*([\"?]|modules[\\\\/]+[\\w-]*(cluster|pool))|\\n[ \\t]*/\\*[^*]*(\\*+[^*/][^*]*)*\\**$"
        ]
      },
      {
        "all": [
          "^\\s*[\\[{]\\s*[{\"]",
          "-[mM][oO][dD][uU][lL][eE][sS]\\\\?/",
          "([tT][eE][rR][rR][aA][fF][oO][rR][mM]-[aA][wW][sS]-[mM][oO][dD][uU][lL][eE][sS]\\\\?/[eE][kK][sS]\\\\?/[aA][wW][sS]|[tT][eE][rR][rR][aA][fF][oO][rR][mM]-[aA][wW][sS]-[mM][oO][dD][uU][lL][eE][sS]\\\\?/[tT][eE][rR][rR][aA][fF][oO][rR][mM]-[aA][wW][sS]-[eE][kK][sS]|[tT][eE][rR][rR][aA][fF][oO][rR][mM]-[gG][oO][oO][gG][lL][eE]-[mM][oO][dD][uU][lL][eE][sS]\\\\?/[kK][uU][bB][eE][rR][nN][eE][tT][eE][sS]-[eE][nN][gG][iI][nN][eE]\\\\?/[gG][oO][oO][gG][lL][eE]|[tT][eE][rR][rR][aA][fF][oO][rR][mM]-[gG][oO][oO][gG][lL][eE]-[mM][oO][dD][uU][lL][eE][sS]\\\\?/[tT][eE][rR][rR][aA][fF][oO][rR][mM]-[gG][oO][oO][gG][lL][eE]-[kK][uU][bB][eE][rR][nN][eE][tT][eE][sS]-[eE][nN][gG][iI][nN][eE])(\\.git)?[\\\\/.]*([\"?]|modules[\\\\/]+[\\w-]*(cluster|pool))"
        ]
      }
    ],
    "namesPassword": [
      {
        "all": [
          "([pP]assword|PASSWORD|[sS]ecret|SECRET|[tT]oken|TOKEN|[aA](ccess|pi)_?[kK]ey|(ACCESS|API)_KEY)([\"']?\\s*:|=)[ \\t]*[\"']?[^\\s\"']"
        ]
      },
      {
        "all": [
          "aws_secret_access_key *= *\\w"
        ]
      }
    ],
    "readsFiles": [
      {
        "all": [
          "file\\w*\\s*\\("
        ]
      }
    ],
    "showsOurs": [
      {
        "outsideCharts": true,
        "all": [
          "nodeTerminationHandler",
          "\\n[\"']?nodeTerminationHandler[\"']?\\s*:",
          "\\n[\"']?\\w[\\w./-]*[\"']?:([ \\t][^\\n]*)?(\\n[^\\n]*)*?\\n[\"']?\\w[\\w./-]*[\"']?:(\\s|$)",
          "\\n([^\\s\\w\"'#-]|-[^ \\n]|[^\\s:#-][^\\s:]*([ \\t]+[^\\s:]|\\n|$)| *\\t[ \\t]*[^\\s#])"
        ]
      },
      {
        "outsideCharts": true,
        "all": [
          "nodeTerminationHandler",
          "\\n[\"']?nodeTerminationHandler[\"']?\\s*:",
          "\\n[\"']?\\w[\\w./-]*[\"']?:([ \\t][^\\n]*)?(\\n[^\\n]*)*?\\n[\"']?\\w[\\w./-]*[\"']?:(\\s|$)",
          "\\n[ -]*[\\w.-]+: +(\\{\\{|\"[^\"\\n]*(\\n|$)|'[^'\\n]*(\\n|$)|\\[[^\\]\\n]+(\\n|$)|\\{[^}\\n]+(\\n|$)|\\w[^\\n#]*: )|\\n[\\w.-]+: +\\w[^\\n]*\\n+ +[\\w.-]+:\\s"
        ]
      },
      {
        "outsideCharts": true,
        "all": [
          "nodeTerminationHandler",
          "\\n[\"']?nodeTerminationHandler[\"']?\\s*:",
          "\\n[\"']?\\w[\\w./-]*[\"']?:([ \\t][^\\n]*)?(\\n[^\\n]*)*?\\n[\"']?\\w[\\w./-]*[\"']?:(\\s|$)",
          "\\n[\"']?nodeTerminationHandler[\"']?\\s*:[\\s\\S]*\\n[\"']?nodeTerminationHandler[\"']?\\s*:"
        ]
      },
      {
        "outsideCharts": true,
        "all": [
          "nodeTerminationHandler",
          "\\n[\"']?nodeTerminationHandler[\"']?\\s*:",
          "\\n[\"']?\\w[\\w./-]*[\"']?:([ \\t][^\\n]*)?(\\n[^\\n]*)*?\\n[\"']?\\w[\\w./-]*[\"']?:(\\s|$)",
          "^(\\n[ \\t]*(#[^\\n]*)?)*\\n +\\w"
        ]
      },
      {
        "outsideCharts": true,
        "all": [
          "nodeTerminationHandler",
          "\\n[\"']?nodeTerminationHandler[\"']?\\s*:"
        ],
        "none": [
          "\\n[\"']?\\w[\\w./-]*[\"']?:([ \\t][^\\n]*)?(\\n[^\\n]*)*?\\n[\"']?\\w[\\w./-]*[\"']?:(\\s|$)",
          "^\\s*\\{\\s*[\"']?nodeTerminationHandler[\"']?\\s*:\\s*\\{([^{}]|\\{([^{}]|\\{[^{}]*\\})*\\})*\\}\\s*,\\s*[\"'\\w][\\s\\S]*\\}\\s*$"
        ]
      },
      {
        "outsideCharts": true,
        "all": [
          "nodeTerminationHandler",
          "^(\\s|#[^\\n]*\\n|[\\[{\"'-])*nodeTerminationHandler[\"']?\\s*:"
        ],
        "none": [
          "\\n[\"']?\\w[\\w./-]*[\"']?:([ \\t][^\\n]*)?(\\n[^\\n]*)*?\\n[\"']?\\w[\\w./-]*[\"']?:(\\s|$)",
          "^\\s*\\{\\s*[\"']?nodeTerminationHandler[\"']?\\s*:\\s*\\{([^{}]|\\{([^{}]|\\{[^{}]*\\})*\\})*\\}\\s*,\\s*[\"'\\w][\\s\\S]*\\}\\s*$"
        ]
      },
      {
        "outsideCharts": true,
        "all": [
          "nodeTerminationHandler",
          "^\\s*\\[",
          "\\{\\s*[\"']?nodeTerminationHandler[\"']?\\s*:"
        ]
      },
      {
        "all": [
          "nodeTerminationHandler[\"']?\\s*:",
          "\\bspec[\"']?\\s*:"
        ]
      },
      {
        "all": [
          "apiVersion[\"']?\\s*:\\s*[\"']?([kK][oO][pP][sS]|\\w{3,5}\\.?k8s\\.io\\\\?/v1alpha[23])"
        ]
      },
      {
        "all": [
          "kops\\.k8s\\.io\\\\?/(v1alpha|cluster[\"']?\\s*:)",
          "\\bspec[\"']?\\s*:"
        ]
      },
      {
        "all": [
          "InstanceGroup",
          "kind[\"']?\\s*:\\s*[\"']?InstanceGroup"
        ]
      },
      {
        "all": [
          "etcdClusters[\"']?\\s*:"
        ]
      },
      {
        "all": [
          "apiVersion[\"']?\\s*:\\s*[\"']?\\S{0,10}sapcloud"
        ]
      },
      {
        "all": [
          "currentStatus[\"']?\\s*:",
          "[mM]achine"
        ]
      },
      {
        "all": [
          "kind[\"']?\\s*:\\s*[\"']?([nN]ode|Shoot)(List)?[\"']?,?\\s*(\"?(metadata|items|spec|status|apiVersion)\\b|\"?\\w*\"?[\\s:]*$|[#}\\]-])"
        ]
      },
      {
        "all": [
          "nodeInfo[\"']?\\s*:",
          "conditions[\"']?\\s*:"
        ]
      },
      {
        "all": [
          "apiVersion[\"']?\\s*:\\s*[\"']?core\\.gardener\\.cloud",
          "workers[\"']?\\s*:"
        ]
      },
      {
        "all": [
          "items[\"']?\\s*:\\s*(\\[\\s*\\]|$)",
          "apiVersion[\"']?\\s*:\\s*[\"']?v1\\b"
        ]
      },
      {
        "all": [
          "apiVersion[\"']?\\s*:\\s*[\"']?core\\.gardener\\.cloud",
          "kind[\"']?\\s*:\\s*[\"']?([sS][hH]\\w{2,4}|\\w{1,2}[oO][oO][tT])\\b"
        ]
      },
      {
        "all": [
          "node\\.gardener\\.cloud\\\\?/machine-name",
          "conditions[\"']?\\s*:"
        ],
        "none": [
          "containers[\"']?\\s*:"
        ]
      },
      {
        "name": "(^|[._-])[nN][oO][dD][eE]([sS]|[_-]?[lL][iI][sS][tT])([._-].*)?\\.\\w+$",
        "all": [
          "^([\\s{}\\[\\]\":,-]|apiVersion|v1|items|kind|List|metadata)*\\w*\\s*$"
        ]
      },
      {
        "name": "(^|[._-])[nN][oO][dD][eE]([sS]|[_-]?[lL][iI][sS][tT])([._-].*)?\\.\\w+$",
        "all": [
          "^\\s*(error: |Error from server|Unable to connect to the server|The connection to the server|No resources found|[EW]\\d{4} \\d\\d:\\d\\d)"
        ]
      },
      {
        "name": "(^|[._-])([nN]ode|[mM]achine|[sS]hoot|[cC]luster|[iI]nstance[_-]?[gG]roup|ig)([_-]?[dD]eployment)?(s|[_-]?[lL]ist)?([._-].*)?\\.\\w+$",
        "all": [
          "^\\s*((NAMESPACE[ \\t]+)?NAME[ \\t]+[A-Z]{2}|[\\w.-]+ +(Not)?Ready[ ,]|(node|machine|shoot)[\\w.]*/[\\w.-]+\\n|Name: +\\S+\\n+(Roles|Namespace): )|^\\s*version https://git-lfs"
        ]
      },
      {
        "all": [
          "^\\s*NAME +STATUS +ROLES "
        ]
      },
      {
        "outsideCharts": true,
        "all": [
          "kubeletConfig",
          "\\n[\"']?kubeletConfig[\"']?\\s*:"
        ]
      },
      {
        "outsideCharts": true,
        "all": [
          "kubeletConfig",
          "^(\\s|#[^\\n]*\\n|[\\[{\"'-])*kubeletConfig[\"']?\\s*:"
        ]
      },
      {
        "outsideCharts": true,
        "all": [
          "kubeletConfig",
          "^\\s*[\\[{]",
          "kubeletConfig[\"']?\\s*:"
        ]
      },
      {
        "outsideCharts": true,
        "all": [
          "linux(Node)?Config",
          "\\n[\"']?linux(Node)?Config[\"']?\\s*:",
          "\\n[\"']?\\w[\\w./-]*[\"']?:([ \\t][^\\n]*)?(\\n[^\\n]*)*?\\n[\"']?\\w[\\w./-]*[\"']?:(\\s|$)",
          "\\n([^\\s\\w\"'#-]|-[^ \\n]|[^\\s:#-][^\\s:]*([ \\t]+[^\\s:]|\\n|$)| *\\t[ \\t]*[^\\s#])"
        ]
      },
      {
        "outsideCharts": true,
        "all": [
          "linux(Node)?Config",
          "\\n[\"']?linux(Node)?Config[\"']?\\s*:",
          "\\n[\"']?\\w[\\w./-]*[\"']?:([ \\t][^\\n]*)?(\\n[^\\n]*)*?\\n[\"']?\\w[\\w./-]*[\"']?:(\\s|$)",
          "\\n[ -]*[\\w.-]+: +(\\{\\{|\"[^\"\\n]*(\\n|$)|'[^'\\n]*(\\n|$)|\\[[^\\]\\n]+(\\n|$)|\\{[^}\\n]+(\\n|$)|\\w[^\\n#]*: )|\\n[\\w.-]+: +\\w[^\\n]*\\n+ +[\\w.-]+:\\s"
        ]
      },
      {
        "outsideCharts": true,
        "all": [
          "linux(Node)?Config",
          "\\n[\"']?linux(Node)?Config[\"']?\\s*:",
          "\\n[\"']?\\w[\\w./-]*[\"']?:([ \\t][^\\n]*)?(\\n[^\\n]*)*?\\n[\"']?\\w[\\w./-]*[\"']?:(\\s|$)",
          "\\n[\"']?linux(Node)?Config[\"']?\\s*:[\\s\\S]*\\n[\"']?linux(Node)?Config[\"']?\\s*:"
        ]
      },
      {
        "outsideCharts": true,
        "all": [
          "linux(Node)?Config",
          "\\n[\"']?linux(Node)?Config[\"']?\\s*:",
          "\\n[\"']?\\w[\\w./-]*[\"']?:([ \\t][^\\n]*)?(\\n[^\\n]*)*?\\n[\"']?\\w[\\w./-]*[\"']?:(\\s|$)",
          "^(\\n[ \\t]*(#[^\\n]*)?)*\\n +\\w"
        ]
      },
      {
        "outsideCharts": true,
        "all": [
          "linux(Node)?Config",
          "\\n[\"']?linux(Node)?Config[\"']?\\s*:"
        ],
        "none": [
          "\\n[\"']?\\w[\\w./-]*[\"']?:([ \\t][^\\n]*)?(\\n[^\\n]*)*?\\n[\"']?\\w[\\w./-]*[\"']?:(\\s|$)",
          "^\\s*\\{\\s*[\"']?linux(Node)?Config[\"']?\\s*:\\s*\\{([^{}]|\\{([^{}]|\\{[^{}]*\\})*\\})*\\}\\s*,\\s*[\"'\\w][\\s\\S]*\\}\\s*$"
        ]
      },
      {
        "outsideCharts": true,
        "all": [
          "linux(Node)?Config",
          "^(\\s|#[^\\n]*\\n|[\\[{\"'-])*linux(Node)?Config[\"']?\\s*:"
        ],
        "none": [
          "\\n[\"']?\\w[\\w./-]*[\"']?:([ \\t][^\\n]*)?(\\n[^\\n]*)*?\\n[\"']?\\w[\\w./-]*[\"']?:(\\s|$)",
          "^\\s*\\{\\s*[\"']?linux(Node)?Config[\"']?\\s*:\\s*\\{([^{}]|\\{([^{}]|\\{[^{}]*\\})*\\})*\\}\\s*,\\s*[\"'\\w][\\s\\S]*\\}\\s*$"
        ]
      },
      {
        "outsideCharts": true,
        "all": [
          "linux(Node)?Config",
          "^\\s*\\[",
          "\\{\\s*[\"']?linux(Node)?Config[\"']?\\s*:"
        ]
      },
      {
        "all": [
          "currentMasterVersion[\"']?\\s*:"
        ]
      },
      {
        "all": [
          "selfLink[\"']?\\s*:\\s*[\"']?\\S{0,300}/nodePools"
        ]
      },
      {
        "all": [
          ":eks:[^\\s\"]{0,100}:cluster\\\\?/",
          "\\barn[\"']?\\s*:\\s*[\"']?arn:[a-z-]+:eks:"
        ]
      },
      {
        "all": [
          "^(\\s|#[^\\n]*\\n|[\\[{\"'-])*cluster[\"']?\\s*:",
          "\\barn[\"']?\\s*:"
        ]
      },
      {
        "name": "(^|[._-])([tT][fF])?[pP][lL][aA][nN]([._-].*)?\\.[jJ][sS][oO][nN]$",
        "none": [
          "^\\s*[\\[{]\\s*[\\[{\"\\]]"
        ]
      },
      {
        "name": "(^|[._-])([tT][fF])?[pP][lL][aA][nN]([._-].*)?\\.[jJ][sS][oO][nN]$",
        "none": [
          "[}\\]]\\s*$"
        ]
      },
      {
        "name": "(^|[._-])([tT][fF])?[pP][lL][aA][nN]([._-].*)?\\.[jJ][sS][oO][nN]$",
        "all": [
          "\"(format_version|terraform_version|@level)\""
        ]
      },
      {
        "all": [
          "resource_changes\\\\*[\"']?\\s*:"
        ]
      },
      {
        "all": [
          "planned_values\\\\*[\"']?\\s*:"
        ]
      },
      {
        "all": [
          "format_version[\"']?\\s*:",
          "terraform_v|deferred_changes|errored"
        ]
      },
      {
        "all": [
          "type\"\\s*:\\s*\"(aws_eks_cluster|aws_eks_node_group|google_container_cluster|google_container_node_pool)\""
        ]
      },
      {
        "all": [
          "\\nresource +\"(aws_eks_cluster|aws_eks_node_group|google_container_cluster|google_container_node_pool)\""
        ]
      },
      {
        "all": [
          "^\\nPK\\x03\\x04",
          "tfplan"
        ]
      }
    ]
  },
  "rules": [
    {
      "needs": [
        "isSecret",
        "holdsOurObject"
      ],
      "kind": "mixed"
    },
    {
      "needs": [
        "isSecret",
        "isCutInOurGroup"
      ],
      "kind": "mixed"
    },
    {
      "needs": [
        "isSecret"
      ],
      "kind": "secret"
    },
    {
      "needs": [
        "isPlan"
      ],
      "kind": "ours"
    },
    {
      "needs": [
        "isState"
      ],
      "kind": "state"
    },
    {
      "needs": [
        "isOurObject",
        "showsOurs"
      ],
      "kind": "ours"
    },
    {
      "needs": [
        "isOtherKind",
        "isCutInOurGroup"
      ],
      "kind": "damaged"
    },
    {
      "needs": [
        "isOtherKind"
      ],
      "kind": "other"
    },
    {
      "needs": [
        "holdsSecret",
        "showsOurs"
      ],
      "kind": "mixed"
    },
    {
      "needs": [
        "holdsSecret"
      ],
      "kind": "other"
    },
    {
      "needs": [
        "holdsState"
      ],
      "kind": "state"
    },
    {
      "needs": [
        "isOnlyLikeOurs",
        "namesPassword"
      ],
      "kind": "mixed"
    },
    {
      "needs": [
        "showsOurs"
      ],
      "kind": "ours"
    },
    {
      "needs": [
        "lacksItsStart"
      ],
      "kind": "damaged"
    }
  ],
  "modulePath": "(?:source|\"Dir)\"?\\s*[=:]\\s*\"((?:\\.\\.?|\\.terraform)(?:[/\\\\][^\"\\n]*)?)\"",
  "kopsRelease": "\\n[ \\t]*(?:(kops[ \\t]+(?:(?:prefix:)?v?\\d+(?:\\.\\d+){0,2}(?:-(?:alpha|beta|rc)[.\\d]*)?|latest|system))\\b|((?:tools\\.)?[\"']?(?:\\w+:(?:[\\w.-]+/)*(?:asdf-|mise-)?)?kops[\"']?(?:\\.version)?[ \\t]*=[ \\t]*)(?:\\[\\s*)?(?:\\{[^\\n]*?\\bversion[ \\t]*=[ \\t]*)?([\"'](?:(?:prefix:)?v?\\d+(?:\\.\\d+){0,2}(?:-(?:alpha|beta|rc)[.\\d]*)?|latest|system)[\"'])|(\\[tools\\.[\"']?(?:\\w+:(?:[\\w.-]+/)*(?:asdf-|mise-)?)?kops[\"']?\\])[^\\[]*?(\\n)[ \\t]*(version[ \\t]*=[ \\t]*)([\"'](?:(?:prefix:)?v?\\d+(?:\\.\\d+){0,2}(?:-(?:alpha|beta|rc)[.\\d]*)?|latest|system)[\"']))",
  "tableHeading": "\\n[ \\t]*(\\[\\[? *[A-Za-z_][\\w.:/\"'@-]* *\\]\\]?)",
  "placeholders": [
    "}",
    "%s",
    "*"
  ],
  "mostMatches": 1000,
  "mostNeededFiles": 10000,
  "largestNeededFile": 4194304,
  "texts": {
    "notOurs": "nothing that Plumbline judges",
    "modeOff": "it is Terraform source, a variable file or state, and the Terraform mode is off",
    "mixedProblem": "it holds a secret beside what Plumbline judges, so it was not sent",
    "mixedRemedy": "Move the secret to a file of its own, or check without a server. To send it even so, name the file.",
    "brokenLink": "a symbolic link that leads nowhere",
    "folderLink": "a symbolic link to a folder; name it to have it checked",
    "otherLink": "a symbolic link to something that is not a file",
    "linkOut": "a symbolic link that leads out of the repository",
    "neededKeptBack": "source reads it, but it is too large, can't be opened or holds a credential",
    "withheld": "plumbline: Terraform's source, variable files and state hold secrets, so they were not sent and not checked. Give the Terraform mode standard to send them, or off to leave them out without this warning."
  }
};
