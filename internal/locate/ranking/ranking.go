// Package ranking turns the features of files and places into scores, and decides which
// places are certain enough to show. It reads no files, so that package fit can judge other
// weights with the very code that the search uses.
//
// A score is a weighted sum of features (features.go), with weights that package fit
// writes (weights.yaml). Scores are log odds: a candidate that is 1 behind another is about
// a third as likely to be the one that a fix changes.
package ranking

import (
	"cmp"
	"math"
	"slices"
)

// FilesWithPlaces is how many of the best files are divided into places.
const FilesWithPlaces = 10

// A File is a candidate for a request.
type File struct {
	Path string
	// Fixed is the part of the score that is not fitted, such as the penalty for a test.
	Fixed    float32
	Features [FileFeatures]float32
	Places   []Place
}

// A Place is a candidate within a file.
type Place struct {
	Start, End int
	// Definition is the line that names its function or type. The parts of a long one share it.
	Definition int
	Features   [PlaceFeatures]float32
	Evidence   Evidence
}

// A Scored is a file or a place in a ranking.
type Scored struct {
	// File is an index of the candidates, and Place one of that file's places. For a
	// file, Place is its best place, or -1 if it has none.
	File, Place int
	Score       float32
	// Share is the probability that it is the one, if one of the candidates is.
	Share float32
}

// A Ranking has the best files and their places, the likeliest first.
type Ranking struct {
	Candidates    []File
	Files, Places []Scored
}

// PlaceOf returns the candidate that an entry of the ranking stands for.
func (r Ranking) PlaceOf(s Scored) *Place { return &r.Candidates[s.File].Places[s.Place] }

// FileScore returns a file's score before its places are known.
func (w *Weights) FileScore(f *File) float32 { return f.Fixed + w.File.Dot(f.Features[:]) }

// Rank ranks the files, then the places of the best ones, and then those files again with
// the scores of their best places.
func (w *Weights) Rank(files []File) Ranking {
	r := Ranking{Candidates: files}
	for i := range files {
		r.Files = append(r.Files, Scored{File: i, Place: -1, Score: w.FileScore(&files[i])})
	}
	sortScored(r.Files)
	for i, f := range r.Files[:min(FilesWithPlaces, len(files))] {
		best := float32(math.Inf(-1))
		for j := range files[f.File].Places {
			p := &files[f.File].Places[j]
			p.Features[FileScore] = f.Score - r.Files[0].Score
			score := w.Place.Dot(p.Features[:])
			r.Places = append(r.Places, Scored{File: f.File, Place: j, Score: score})
			if score > best {
				best, r.Files[i].Place = score, j
			}
		}
	}
	sortScored(r.Places)
	w.feedBack(&r)
	setShares(r.Files)
	setShares(r.Places)
	return r
}

// FeedbackNames are the names of [Ranking.Feedback]'s features in weights.yaml.
var FeedbackNames = []string{"fileScore", "bestPlace"}

// Feedback returns the features by which a file that has places is ranked again: how far
// it is behind the best file, and how far its best place is behind the best of all.
func (w *Weights) Feedback(r Ranking, file Scored) []float32 {
	features := &r.PlaceOf(file).Features
	return []float32{features[FileScore], w.Place.Dot(features[:]) - r.Places[0].Score}
}

// feedBack reorders the files that have places. The others, such as documents, keep their
// positions, since having no places says nothing against them.
func (w *Weights) feedBack(r *Ranking) {
	var positions []int
	var rescored []Scored
	for i, f := range r.Files {
		if f.Place >= 0 {
			f.Score = w.Rescore.Dot(w.Feedback(*r, f))
			positions, rescored = append(positions, i), append(rescored, f)
		}
	}
	sortScored(rescored)
	if len(positions) == 0 {
		return
	}
	top := r.Files[positions[0]].Score
	for i, position := range positions {
		r.Files[position] = rescored[i]
		r.Files[position].Score = top + rescored[i].Score - rescored[0].Score
	}
}

func sortScored(list []Scored) {
	slices.SortStableFunc(list, func(a, b Scored) int { return cmp.Compare(b.Score, a.Score) })
}

func setShares(list []Scored) {
	var total float32
	for i := range list {
		list[i].Share = float32(math.Exp(float64(list[i].Score - list[0].Score)))
		total += list[i].Share
	}
	for i := range list {
		list[i].Share /= total
	}
}
