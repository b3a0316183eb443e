terraform {
  backend "local" {
    path = "../states/prod.json"
  }
}
