# Options of the generated OpenAPI document. tools/openapi adds the examples.
openapiOptions:
  file:
    - file: plumbline/v1/finding.proto
      option: &document
        info:
          title: Plumbline
          description: Kubernetes cluster-lifecycle decisions for kOps, EKS, GKE and Gardener.
          version: v1
        securityDefinitions:
          security:
            bearer:
              type: TYPE_API_KEY
              in: IN_HEADER
              name: Authorization
              description: '"Bearer TOKEN". Only a server with --token-file needs it.'
        security:
          - securityRequirement: {bearer: {}}
          - {}
        responses:
          "400":
            description: >-
              The request cannot be evaluated. A bad configuration is no error, but a reply with findings.
              The example is from PlanEKSComputeConfigUpdate.
            schema: &status {jsonSchema: {ref: .google.rpc.Status}}
            examples:
              application/json: >-
                {"code": 3, "message": "name is required", "details": [{"@type": "type.googleapis.com/google.rpc.BadRequest",
                "fieldViolations": [{"field": "name", "description": "is required"}]}]}
          "401": {description: A token or a client certificate is missing or wrong., schema: *status}
          "408": {description: The request arrived too slowly., schema: *status}
          "413": {description: The request passes a limit. An ErrorInfo names its flag in metadata.limit., schema: *status}
          "429": {description: The server is busy. Try again after Retry-After., schema: *status}
    # The responses count only for the operations of the file that has them.
    - file: plumbline/v1/service.proto
      option: *document
  method:
    - method: plumbline.v1.DecisionService.Check
      option:
        consumes: &consumes [application/json, multipart/form-data]
        description: >-
          It also takes a form, as from `curl -F file=@cluster.yaml -F kopsVersion=1.28.4`. Each upload is a file, whose file name
          is its path. Every other part is a field of CheckOptions by its dotted name, such as terraform.mode.
        extensions: # OpenAPI 2.0 has no place for a form beside a body
          x-form-parameters:
            - &file {name: file, in: formData, type: file, required: true, description: One file. Repeat it for each.}
            - &kops {name: kopsVersion, in: formData, type: string}
            - &aws {name: awsProviderVersion, in: formData, type: string}
            - &google {name: googleProviderVersion, in: formData, type: string}
            - &mcm {name: mcmVersion, in: formData, type: string}
            - &now {name: now, in: formData, type: string, format: date-time, description: Required if a file holds a Machine.}
    - method: plumbline.v1.DecisionService.PlanUpgrade
      option:
        consumes: *consumes
        description: It also takes Check's form, with targets as parts such as targets.kopsVersion.
        extensions:
          x-form-parameters: [*file, *kops, *aws, *google, *mcm, *now, {name: targets.kopsVersion, in: formData, type: string}]
  message:
    - {message: plumbline.v1.KopsInstanceGroup, option: {jsonSchema: {required: [name]}}}
    - {message: plumbline.v1.PlanEKSComputeConfigUpdateRequest, option: {jsonSchema: {required: [name, desired]}}}
    - {message: plumbline.v1.EvaluateMachineHealthRequest, option: {jsonSchema: {required: [machine, now]}}}
    - {message: plumbline.v1.PlanDisruptionRequest, option: {jsonSchema: {required: [kind]}}}
    - {message: plumbline.v1.CheckRequest, option: {jsonSchema: {required: [files]}}}
    - {message: plumbline.v1.PlanUpgradeRequest, option: {jsonSchema: {required: [files]}}}
    - {message: plumbline.v1.Waiver, option: {jsonSchema: {required: [rule, reason]}}}
