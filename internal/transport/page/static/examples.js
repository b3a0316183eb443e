// The input that the page offers to a new user. It sets no field, which would outlast it and overrule the user's files.

/** @typedef {{before?: string, after: string}} Example */

/** @param {{machineType: string, account: string, network: string}} values */
const source = ({ machineType, account, network }) => `resource "google_container_node_pool" "web" {
  name    = "web"
  cluster = "prod"
  node_config {
    service_account = "${account}@shop.iam.gserviceaccount.com"
  }
}

resource "google_container_node_pool" "batch" {
  name    = "batch"
  cluster = "prod"
  node_config {
    machine_type = "${machineType}"
  }
}

resource "google_container_cluster" "staging" {
  name                = "staging"
  location            = "europe-west1"
  network             = "${network}"
  initial_node_count  = 1
  deletion_protection = false
}

terraform {
  required_providers {
    google = { source = "hashicorp/google", version = "7.45.0" }
  }
}
`;

/** Three lines that look harmless. @type {Example} */
export const change = {
  before: source({ machineType: "e2-standard-8", account: "default", network: "default" }),
  after: source({ machineType: "e2-standard-16", account: "nodes", network: "shared" }),
};

/** @type {Example} */
export const manifest = {
  after: `apiVersion: kops.k8s.io/v1alpha2
kind: Cluster
metadata:
  name: batch.example.com
spec:
  cloudProvider: aws
  cloudLabels:
    team: data
  nodeTerminationHandler:
    managedASGTag: team
    taintNode: true
    cpuRequest: 50 m
    enableScheduledEventDraining: false
`,
};
