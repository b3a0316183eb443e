package document

// Kind is the type of a value.
type Kind uint8

// The kinds. Missing is that of a key or an element that is not there.
const (
	Missing Kind = iota
	Null
	Bool
	Number
	String
	List
	Mapping
)

// String names the kind in a sentence.
func (k Kind) String() string {
	return [...]string{"missing", "null", "a boolean", "a number", "a string", "a list", "a mapping"}[k]
}

// mark is where something starts: an offset in JSON, and in YAML a line and a column, in 32 bits each.
type mark int64

// node is one value of the tree.
type node struct {
	key, text string
	children  []node
	// keyAt is where the node's key stands, or the node itself if it has none.
	keyAt, at mark
	end       int // the offset at which a JSON value ends
	kind      Kind
	// keyStyle and style are only for YAML.
	keyStyle, style yamlStyle
	unquoted        bool
	repeated        bool // an earlier member had the same key
	deferred        bool // a JSON container whose children have not been built yet
	shared          bool // an anchor, an alias or a merged member
	merges          bool // a mapping with a merge key
}

// lastWins returns only the last member of each key, as kOps and Kubernetes read them.
func lastWins(members []node) []node {
	const few = 16
	var last map[string]int
	if len(members) > few {
		last = make(map[string]int, len(members))
		for i := range members {
			last[members[i].key] = i
		}
	}
	lastOf := func(i int) int {
		if last != nil {
			return last[members[i].key]
		}
		j := len(members) - 1
		for members[j].key != members[i].key {
			j--
		}
		return j
	}
	dropped := 0
	for i := range members {
		if winner := lastOf(i); winner != i {
			members[winner].repeated = true
			dropped++
		}
	}
	if dropped == 0 {
		return members
	}
	winners := make([]node, 0, len(members)-dropped)
	for i := range members {
		if lastOf(i) == i {
			winners = append(winners, members[i])
		}
	}
	return winners
}
