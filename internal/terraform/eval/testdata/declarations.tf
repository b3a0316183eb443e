# What the expressions of expressions.txt can refer to.

variable "hidden_true" {}
variable "hidden_false" {}
variable "hidden_null" {}
variable "hidden_number" {}
variable "hidden_text" {}
variable "hidden_empty" {}
variable "hidden_list" {}
variable "hidden_object" {}

variable "numbers" {
  type    = map(number)
  default = { a = 1, b = "2" }
}
variable "texts" {
  type    = list(string)
  default = ["b", 1, true, null, ""]
}
variable "set" {
  type    = set(string)
  default = ["b", "a", "b"]
}
variable "no_texts" {
  type    = list(string)
  default = []
}
variable "null_text" {
  type    = string
  default = null
}
variable "null_list" {
  type    = list(string)
  default = null
}
variable "null_map" {
  type    = map(string)
  default = null
}
variable "null_object" {
  type    = object({ a = optional(number, 1) })
  default = null
}
variable "flag" {
  type    = bool
  default = "true"
}
variable "number_as_text" {
  type    = string
  default = 1.30
}
variable "any_list" {
  type    = list(any)
  default = [1, "a"]
}
variable "any_map" {
  type    = map(any)
  default = { a = 1, b = "x" }
}
variable "bare_list" {
  type    = list
  default = [1, "a"]
}
variable "bare_map" {
  type    = map
  default = { a = true, b = "x" }
}
variable "pair" {
  type    = tuple([string, number])
  default = [1, "2"]
}
variable "optional" {
  type = object({
    plain     = optional(string)
    defaulted = optional(number, "7")
    nulled    = optional(bool, true)
    inner     = optional(object({ a = optional(string, "x"), b = optional(list(number)) }), {})
    absent    = optional(object({ a = optional(string, "x") }))
    anything  = optional(any, [1])
  })
  default = { nulled = null, extra = "dropped" }
}
variable "pools" {
  type    = map(object({ size = optional(number, 1), tags = optional(set(string), []) }))
  default = { a = {}, b = { size = 3, tags = ["y", "x"] }, c = null }
}
variable "items" {
  type    = list(object({ name = string, on = optional(bool, false) }))
  default = [{ name = "a" }, { name = 2, on = "true" }]
}
variable "item_set" {
  type    = set(object({ size = optional(number, 1) }))
  default = [{}, { size = 1 }, { size = 0 }]
}

locals {
  object  = { a = 1, b = "x", c = null, d = { e = [1, 2] } }
  objects = [{ id = "a", tags = [1, 2] }, { id = "b", tags = [3] }]
  derived = local.object.d.e[1] + var.numbers.b
}

resource "terraform_data" "none" { count = 0 }
resource "terraform_data" "two" { count = 2 }
resource "terraform_data" "keyed" { for_each = toset(["b", "a"]) }

# These are wide enough to be converted one element at a time.
variable "wide_map" {
  type    = map(object({ size = number, disk = optional(object({ kind = optional(string, "ssd") }), {}), zone = optional(string) }))
  default = { a = { size = 1 }, b = { size = "2", zone = 3 }, c = null, d = { size = null, disk = null }, e = { size = 5, disk = { kind = true } }, f = { size = 6, more = 1 }, g = { size = 7 }, h = { size = 8 } }
}
variable "wide_list" {
  type    = list(object({ name = optional(string, "none"), extra = optional(any) }))
  default = [{}, { name = 1 }, { extra = 1 }, { extra = "b" }, {}, {}, {}, {}]
}
variable "wide_any" {
  type    = map(any)
  default = { a = 1, b = "2", c = true, d = null, e = 5, f = 6, g = 7, h = 8 }
}
variable "wide_alike" {
  type    = list(any)
  default = [[1], [2], [3], [4], [5], [6], [7], [8]]
}
