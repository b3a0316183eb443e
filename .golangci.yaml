version: "2"
linters:
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - forbidigo
    - gocritic
    - lll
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
    lll:
      line-length: 120
    forbidigo:
      forbid:
        - pattern: ^time\.(Now|Since|Until|Sleep|After|Tick)$|^timestamppb\.Now$|^fmt\.Print
          msg: a decision has no clock and no output
        - pattern: ^release\.Compare$
          msg: ask whether the release has a Behaviour, so that the boundary is a turning point
    depguard:
      rules:
        # Calls run one way, as docs/architecture.md draws them. Each layer lists what it may import of this module.
        text:
          list-mode: lax
          files: ["**/internal/text/**", "!$test"]
          deny:
            - pkg: github.com/plumbline-k8s/plumbline/
            - pkg: os$
            - pkg: net
            - pkg: log
            - pkg: google.golang.org/grpc
          allow:
            - github.com/plumbline-k8s/plumbline/internal/text/
        platform:
          list-mode: lax
          files: ["**/internal/platform/**", "!$test"]
          deny:
            - pkg: github.com/plumbline-k8s/plumbline/
          allow:
            - github.com/plumbline-k8s/plumbline/gen/
            - github.com/plumbline-k8s/plumbline/internal/platform/
            - github.com/plumbline-k8s/plumbline/internal/document$
            - github.com/plumbline-k8s/plumbline/internal/text/marks$
            - github.com/plumbline-k8s/plumbline/internal/text/tfname$
        rules:
          list-mode: lax
          files: ["**/internal/rule/**", "**/internal/release/**", "!$test"]
          deny:
            - pkg: github.com/plumbline-k8s/plumbline/
            - pkg: os$
            - pkg: net
            - pkg: log
            - pkg: google.golang.org/grpc
          allow:
            - github.com/plumbline-k8s/plumbline/gen/plumbline/
            - github.com/plumbline-k8s/plumbline/internal/rule$
            - github.com/plumbline-k8s/plumbline/internal/text/
        document:
          list-mode: lax
          files: ["**/internal/document/**", "!$test"]
          deny:
            - pkg: github.com/plumbline-k8s/plumbline/
            - pkg: os$
            - pkg: net
            - pkg: log
            - pkg: google.golang.org/grpc
          allow:
            - github.com/plumbline-k8s/plumbline/internal/platform/limit$
            - github.com/plumbline-k8s/plumbline/internal/text/
        decisions:
          list-mode: strict
          files: ["**/internal/decision/**", "!$test"]
          allow:
            - bytes$
            - cmp$
            - embed$
            - encoding/json$
            - fmt$
            - iter$
            - maps$
            - math$
            - math/big$
            - path$
            - regexp$
            - slices$
            - strconv$
            - strings$
            - sync$
            - time$
            - unicode/utf8$
            - go.yaml.in/yaml/v4$
            - google.golang.org/protobuf/proto$
            - google.golang.org/protobuf/types/known
            - github.com/plumbline-k8s/plumbline/gen/plumbline/v1$
            - github.com/plumbline-k8s/plumbline/internal/text/
            - github.com/plumbline-k8s/plumbline/internal/release$
            - github.com/plumbline-k8s/plumbline/internal/rule$
            - github.com/plumbline-k8s/plumbline/internal/rule/structsize$
        readers:
          list-mode: lax
          files: ["**/internal/check/*/*.go", "!$test"]
          deny:
            - pkg: github.com/plumbline-k8s/plumbline/
            - pkg: os$
            - pkg: net
            - pkg: log
            - pkg: google.golang.org/grpc
          allow:
            - net/url$
            - github.com/plumbline-k8s/plumbline/gen/plumbline/
            - github.com/plumbline-k8s/plumbline/internal/check/edit$
            - github.com/plumbline-k8s/plumbline/internal/check/manifests$
            - github.com/plumbline-k8s/plumbline/internal/check/reader$
            - github.com/plumbline-k8s/plumbline/internal/input
            - github.com/plumbline-k8s/plumbline/internal/check/roots$
            - github.com/plumbline-k8s/plumbline/internal/terraform
            - github.com/plumbline-k8s/plumbline/internal/decision/
            - github.com/plumbline-k8s/plumbline/internal/document$
            - github.com/plumbline-k8s/plumbline/internal/platform/
            - github.com/plumbline-k8s/plumbline/internal/release$
            - github.com/plumbline-k8s/plumbline/internal/rule$
            - github.com/plumbline-k8s/plumbline/internal/text/
        terraform:
          list-mode: lax
          files: ["**/internal/terraform/**", "**/internal/input/**", "!$test"]
          deny:
            - pkg: github.com/plumbline-k8s/plumbline/
            - pkg: os$
            - pkg: net
            - pkg: log
            - pkg: google.golang.org/grpc
          allow:
            - net/netip$
            - net/url$
            - github.com/plumbline-k8s/plumbline/gen/plumbline/
            - github.com/plumbline-k8s/plumbline/internal/terraform/
            - github.com/plumbline-k8s/plumbline/internal/input
            - github.com/plumbline-k8s/plumbline/internal/document$
            - github.com/plumbline-k8s/plumbline/internal/platform/
            - github.com/plumbline-k8s/plumbline/internal/release$
            - github.com/plumbline-k8s/plumbline/internal/rule$
            - github.com/plumbline-k8s/plumbline/internal/text/
        evaluator:
          list-mode: lax
          files: ["**/internal/terraform/syntax/*.go", "**/internal/terraform/eval/*.go", "!$test"]
          deny:
            - pkg: github.com/plumbline-k8s/plumbline/
            - pkg: os$
            - pkg: net
            - pkg: log
          allow:
            - net/netip$
            - net/url$
            - github.com/plumbline-k8s/plumbline/internal/terraform/syntax$
            - github.com/plumbline-k8s/plumbline/internal/document$
            - github.com/plumbline-k8s/plumbline/internal/text/
        check:
          list-mode: lax
          files: ["**/internal/check/*.go", "!$test"]
          deny:
            - pkg: github.com/plumbline-k8s/plumbline/
            - pkg: os$
            - pkg: net
            - pkg: log
            - pkg: google.golang.org/grpc
          allow:
            - github.com/plumbline-k8s/plumbline/gen/plumbline/
            - github.com/plumbline-k8s/plumbline/internal/check/
            - github.com/plumbline-k8s/plumbline/internal/input
            - github.com/plumbline-k8s/plumbline/internal/terraform
            - github.com/plumbline-k8s/plumbline/internal/decision/
            - github.com/plumbline-k8s/plumbline/internal/document$
            - github.com/plumbline-k8s/plumbline/internal/platform/
            - github.com/plumbline-k8s/plumbline/internal/release$
            - github.com/plumbline-k8s/plumbline/internal/rule$
            - github.com/plumbline-k8s/plumbline/internal/text/
        upgrade:
          list-mode: lax
          files: ["**/internal/upgrade/**", "!$test"]
          deny:
            - pkg: github.com/plumbline-k8s/plumbline/
            - pkg: os$
            - pkg: net
            - pkg: log
            - pkg: google.golang.org/grpc
          allow:
            - github.com/plumbline-k8s/plumbline/gen/plumbline/
            - github.com/plumbline-k8s/plumbline/internal/check
            - github.com/plumbline-k8s/plumbline/internal/input$
            - github.com/plumbline-k8s/plumbline/internal/terraform/constraint$
            - github.com/plumbline-k8s/plumbline/internal/platform/
            - github.com/plumbline-k8s/plumbline/internal/release$
            - github.com/plumbline-k8s/plumbline/internal/rule$
            - github.com/plumbline-k8s/plumbline/internal/text/
        service:
          list-mode: lax
          files: ["**/internal/service/**", "!$test"]
          deny:
            - pkg: github.com/plumbline-k8s/plumbline/
          allow:
            - github.com/plumbline-k8s/plumbline/gen/plumbline/
            - github.com/plumbline-k8s/plumbline/internal/check
            - github.com/plumbline-k8s/plumbline/internal/decision/
            - github.com/plumbline-k8s/plumbline/internal/platform/
            - github.com/plumbline-k8s/plumbline/internal/release$
            - github.com/plumbline-k8s/plumbline/internal/rule
            - github.com/plumbline-k8s/plumbline/internal/terraform/needs$
            - github.com/plumbline-k8s/plumbline/internal/upgrade$
        transport:
          list-mode: lax
          files: ["**/internal/transport/**", "!$test"]
          deny:
            - pkg: github.com/plumbline-k8s/plumbline/
          allow:
            - github.com/plumbline-k8s/plumbline/gen/plumbline/
            - github.com/plumbline-k8s/plumbline/internal/document$
            - github.com/plumbline-k8s/plumbline/internal/platform/
            - github.com/plumbline-k8s/plumbline/internal/rule$
            - github.com/plumbline-k8s/plumbline/internal/service/answer$
            - github.com/plumbline-k8s/plumbline/internal/text/
        doors:
          list-mode: lax
          files: ["**/server/**", "**/clients/**", "!$test"]
          deny:
            - pkg: github.com/plumbline-k8s/plumbline/
          allow:
            - github.com/plumbline-k8s/plumbline/gen/
            - github.com/plumbline-k8s/plumbline/clients/
            - github.com/plumbline-k8s/plumbline/internal/platform/
            - github.com/plumbline-k8s/plumbline/internal/rule$
            - github.com/plumbline-k8s/plumbline/internal/service
            - github.com/plumbline-k8s/plumbline/internal/text/
            - github.com/plumbline-k8s/plumbline/internal/transport/
        command:
          list-mode: lax
          files: ["**/internal/cli/**", "!$test"]
          deny:
            - pkg: github.com/plumbline-k8s/plumbline/
          allow:
            - github.com/plumbline-k8s/plumbline/gen/plumbline/
            - github.com/plumbline-k8s/plumbline/clients/
            - github.com/plumbline-k8s/plumbline/server$
            - github.com/plumbline-k8s/plumbline/internal/cli/
            - github.com/plumbline-k8s/plumbline/internal/document$
            - github.com/plumbline-k8s/plumbline/internal/platform/
            - github.com/plumbline-k8s/plumbline/internal/rule$
            - github.com/plumbline-k8s/plumbline/internal/service
            - github.com/plumbline-k8s/plumbline/internal/text/
            - github.com/plumbline-k8s/plumbline/internal/transport/
  exclusions:
    generated: strict
    rules:
      - linters: [lll]
        path: _test\.go$ # a row of a table reads best on one line
      - linters: [forbidigo]
        path: turning_points_test\.go$ # it picks releases by their order
      - linters: [forbidigo]
        path-except: internal/(decision|check|rule|release)/
formatters:
  enable: [gofmt]
  exclusions:
    generated: strict
