package dag

import "slices"

// maxCycles is enough cycles for a person to act on, and limits the memory that many would take.
const maxCycles = 20

// Sort returns the nodes and all that they depend on, each after its dependencies. It also
// returns the first cycles that it finds, in which each node depends on the next and the
// first is repeated at the end.
func Sort[T comparable](nodes []T, dependencies func(T) []T) (order []T, cycles [][]T) {
	var path []T
	isListed := make(map[T]bool, len(nodes)) // A node on the path is in the map as false.
	var visit func(nodes []T)
	visit = func(nodes []T) {
		for _, node := range nodes {
			if listed, seen := isListed[node]; !seen {
				isListed[node], path = false, append(path, node)
				visit(dependencies(node))
				isListed[node], path, order = true, path[:len(path)-1], append(order, node)
			} else if !listed && len(cycles) < maxCycles {
				cycles = append(cycles, append(slices.Clone(path[slices.Index(path, node):]), node))
			}
		}
	}
	visit(nodes)
	return order, cycles
}
