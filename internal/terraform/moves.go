package terraform

// Following moved blocks.

import (
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
)

// move is a moved block, with the address of the module that declares it.
type move struct {
	syntax.Move
	in syntax.Address
}

// moveIndex holds moves by the declaration that each starts from, and then by the key that it names there, if any.
type moveIndex map[moveOrigin][]*move

type moveOrigin struct{ declaration, key string }

func (x moveIndex) add(m *move) {
	origin := moveOrigin{m.in.With(m.From...).Declaration().String(), m.From.Last().Key}
	x[origin] = append(x[origin], m)
}

// startingAt returns the moves that may apply to an address: its own, and those of the modules round it.
func (x moveIndex) startingAt(address syntax.Address) []*move {
	var moves []*move
	for end := len(address); end > 0; end-- {
		declaration := address[:end].Declaration().String()
		if key := address[end-1].Key; key != "" {
			moves = append(moves, x[moveOrigin{declaration, key}]...)
		}
		moves = append(moves, x[moveOrigin{declaration, ""}]...)
	}
	return moves
}

// moved follows a chain of moves, which may stand in any order. Each applies once.
func (r *Root) moved(address syntax.Address) syntax.Address {
	if len(r.tree.moves) == 0 {
		return address
	}
	isApplied := map[*move]bool{}
	for {
		moves := r.tree.moves.startingAt(address)
		if limit := r.loader.budget.Spend(len(address) + len(moves)); limit != nil {
			return address
		}
		i := slices.IndexFunc(moves, func(m *move) bool { return !isApplied[m] && m.Apply(address, len(m.in)) != nil })
		if i < 0 {
			return address
		}
		address = moves[i].Apply(address, len(moves[i].in))
		isApplied[moves[i]] = true
	}
}
