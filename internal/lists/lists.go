// Package lists has the operations on slices that Baton needs and package slices lacks.
// None of them changes its argument.
package lists

import "slices"

// Map returns the result of f for each item. It is never nil, so it is a list in JSON.
func Map[T, U any](items []T, f func(T) U) []U {
	results := make([]U, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}

// Filter returns the items that match.
func Filter[T any](items []T, matches func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !matches(item) })
}

// First returns the first n items, or all if there are fewer.
func First[T any](items []T, n int) []T { return items[:min(n, len(items))] }

// Find returns a pointer to the first item that matches, or nil.
func Find[T any](items []T, matches func(T) bool) *T {
	if i := slices.IndexFunc(items, matches); i >= 0 {
		return &items[i]
	}
	return nil
}

// Unique returns the items without repeats, in their order.
func Unique[T comparable](items []T) []T { return UniqueBy(items, func(item T) T { return item }) }

// UniqueBy returns the first item for each key, in their order.
func UniqueBy[T any, K comparable](items []T, key func(T) K) []T {
	seen := map[K]bool{}
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool {
		isRepeat := seen[key(item)]
		seen[key(item)] = true
		return isRepeat
	})
}

// MoveToEnd appends the items of more, and removes their earlier occurrences.
func MoveToEnd[T comparable](items, more []T) []T {
	last := make(map[T]int, len(more))
	for i, item := range more {
		last[item] = i
	}
	items = slices.DeleteFunc(slices.Clone(items), func(item T) bool { _, moves := last[item]; return moves })
	for i, item := range more {
		if last[item] == i {
			items = append(items, item)
		}
	}
	return items
}

// Set returns a map that is true for each item.
func Set[T comparable](items []T) map[T]bool {
	set := make(map[T]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}

// GroupBy puts the items that have the same key together, in the order of each group's first item.
func GroupBy[T any, K comparable](items []T, keyOf func(T) K) [][]T {
	var groups [][]T
	position := map[K]int{}
	for _, item := range items {
		key := keyOf(item)
		if _, ok := position[key]; !ok {
			position[key], groups = len(groups), append(groups, nil)
		}
		groups[position[key]] = append(groups[position[key]], item)
	}
	return groups
}
