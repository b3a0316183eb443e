version: "2"
linters:
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - forbidigo
    - gocritic
    - misspell
    - nilerr
    - noctx
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    errcheck:
      # A report goes to a buffer whose flush is checked; the rest is standard error.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    forbidigo:
      forbid:
        - pattern: ^time\.(Now|Since|Until|Sleep|After|Tick)$|^timestamppb\.Now$|^fmt\.Print
          msg: a decision has no clock and no output
    depguard:
      rules:
        # Calls run one way: cli, server, embedded → service → check → decision/* → rule, release.
        decisions:
          list-mode: strict
          files: ["**/internal/decision/**", "**/internal/rule/**", "**/internal/release/**", "!$test"]
          allow:
            - bytes$
            - cmp$
            - encoding/json$
            - fmt$
            - math$
            - math/big$
            - regexp$
            - slices$
            - strconv$
            - strings$
            - time$
            - unicode/utf8$
            - google.golang.org/protobuf/types/known
            - github.com/plumbline-k8s/plumbline/gen/plumbline/v1$
            - github.com/plumbline-k8s/plumbline/internal/fieldpath$
            - github.com/plumbline-k8s/plumbline/internal/quote$
            - github.com/plumbline-k8s/plumbline/internal/release$
            - github.com/plumbline-k8s/plumbline/internal/rule$
        check:
          list-mode: lax
          files: ["**/internal/check/**", "**/internal/document/**", "!$test"]
          deny:
            - pkg: os$
            - pkg: net
            - pkg: log
            - pkg: google.golang.org/grpc
            - pkg: github.com/plumbline-k8s/plumbline/internal/service
        doors:
          list-mode: lax
          files: ["**/internal/cli/**", "**/internal/report/**", "**/server/**", "**/clients/**", "!$test"]
          deny:
            - pkg: github.com/plumbline-k8s/plumbline/internal/decision
              desc: decisions are reached through the service
            - pkg: github.com/plumbline-k8s/plumbline/internal/testkit
  exclusions:
    generated: strict
    rules:
      - linters: [forbidigo]
        path-except: internal/(decision|check|rule|release)/
formatters:
  enable: [gofmt]
  exclusions:
    generated: strict
