package locate

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// This file finds and hashes tokens eight bytes at a time. A loop over single
// bytes spends most of its time on branches that cannot be predicted.

const (
	block    = 64
	lowBits  = 0x0101010101010101
	highBits = 0x8080808080808080
)

// tokenBits has bit i set if byte i of a block can be part of a token: a letter,
// a digit, an underscore or anything beyond ASCII.
func tokenBits(b *[block]byte) uint64 {
	var mask uint64
	for i := 0; i < block; i += 8 {
		x := binary.LittleEndian.Uint64(b[i:])
		ascii := x &^ highBits
		in := x | between(ascii|0x20*lowBits, 'a', 'z') | between(ascii, '0', '9') | between(ascii, '_', '_')
		mask = mask>>8 | (in&highBits)*0x0002040810204081&(0xFF<<56)
	}
	return mask
}

// between sets the high bit of each of eight ASCII bytes that is in the range.
func between(ascii, low, high uint64) uint64 {
	return (ascii + (0x80-low)*lowBits) &^ (ascii + (0x7F-high)*lowBits)
}

// appendEdges appends where each token starts and ends, in turn.
func appendEdges(edges []int32, text []byte) []int32 {
	var carry uint64
	for at := 0; at <= len(text); at += block {
		var mask uint64
		if at+block <= len(text) {
			mask = tokenBits((*[block]byte)(text[at:]))
		} else {
			var last [block]byte
			copy(last[:], text[at:])
			mask = tokenBits(&last)
		}
		changes := mask ^ (mask<<1 | carry)
		edges = slices.Grow(edges, block)
		room := (*[block]int32)(edges[len(edges):cap(edges)])
		edges = edges[:len(edges)+bits.OnesCount64(changes)]
		// Writing past the last edge costs less than a loop of uneven length.
		for i := 0; changes != 0; i += 8 {
			for j := range 8 {
				room[(i+j)%block] = int32(at + bits.TrailingZeros64(changes))
				changes &= changes - 1
			}
		}
		carry = mask >> (block - 1)
	}
	return edges
}

// hashToken hashes text[start:end]. Tokens with one hash are taken for the same.
func hashToken(text []byte, start, end int) uint64 {
	const mix = 0x9E3779B97F4A7C15
	var hash uint64
	for ; end-start > 8; start += 8 {
		hash = bits.RotateLeft64((hash^binary.LittleEndian.Uint64(text[start:]))*mix, 29)
	}
	var last uint64
	if start+8 <= len(text) {
		last = binary.LittleEndian.Uint64(text[start:])
	} else {
		var padded [8]byte
		copy(padded[:], text[start:])
		last = binary.LittleEndian.Uint64(padded[:])
	}
	return (hash ^ last<<(uint(64-8*(end-start))&63)) * mix
}
