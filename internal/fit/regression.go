package main

import (
	"math"

	"github.com/baton-action/baton/internal/locate/ranking"
)

// A choice is a set of alternatives, of which at least one is right.
type choice struct {
	alternatives []alternative
	weight       float64
}

type alternative struct {
	features []float32
	// fixed is the part of the score that is not fitted.
	fixed   float32
	isRight bool
}

// fitChoices fits a conditional logit model: the probability of an alternative is the softmax
// of its score. It minimises the cross entropy with the right alternatives, which share each
// choice equally, plus ridge times half the squared weights. A weight that is positive by its
// meaning is held at 0 or above. The loss is convex, and Newton's method needs about ten steps.
func fitChoices(choices []choice, features int, ridge float64, isPositive func(feature int) bool) ranking.Vector {
	const maxSteps, precision, maxStep = 40, 1e-3, 1.0
	weights := make(ranking.Vector, features)
	for range maxSteps {
		gradient, hessian := derivatives(choices, weights, ridge)
		for i, w := range weights {
			if isPositive(i) && w <= 0 && gradient[i] > 0 {
				hessian[i][i] = math.MaxFloat32 // It stays at its bound in this step.
			}
		}
		step, largest := solve(hessian, gradient), 0.0
		for _, change := range step {
			largest = max(largest, math.Abs(change))
		}
		for i, change := range step {
			if weights[i] -= float32(change * min(1, maxStep/max(largest, precision))); isPositive(i) {
				weights[i] = max(0, weights[i])
			}
		}
		if largest < precision {
			break
		}
	}
	return weights
}

// derivatives returns the gradient of the loss, and the lower half of its Hessian.
func derivatives(choices []choice, weights ranking.Vector, ridge float64) (gradient []float64, hessian [][]float64) {
	for i, w := range weights {
		gradient, hessian = append(gradient, ridge*float64(w)), append(hessian, make([]float64, len(weights)))
		hessian[i][i] = ridge
	}
	for _, c := range choices {
		c.addDerivatives(weights, gradient, hessian)
	}
	return gradient, hessian
}

func (c choice) addDerivatives(weights ranking.Vector, gradient []float64, hessian [][]float64) {
	const negligible = 1e-4 // Leaving these out of the Hessian changes the steps, but not where they end.
	probabilities, right := c.probabilities(weights), 0.0
	mean := make([]float64, len(weights))
	for i, a := range c.alternatives {
		right += float64(ranking.Flag(a.isRight))
		for j, value := range a.features {
			mean[j] += probabilities[i] * float64(value)
		}
	}
	offsets := make([]float64, len(weights))
	for i, a := range c.alternatives {
		if right == 0 || !a.isRight && probabilities[i] < negligible {
			continue
		}
		for j, value := range a.features {
			offsets[j] = float64(value) - mean[j]
			gradient[j] -= c.weight * float64(ranking.Flag(a.isRight)) / right * offsets[j]
			scaled := c.weight * probabilities[i] * offsets[j]
			for k, offset := range offsets[:j+1] {
				hessian[j][k] += scaled * offset
			}
		}
	}
}

func (c choice) probabilities(weights ranking.Vector) []float64 {
	scores, best, total := make([]float64, len(c.alternatives)), math.Inf(-1), 0.0
	for i, a := range c.alternatives {
		scores[i] = float64(a.fixed + weights.Dot(a.features))
		best = max(best, scores[i])
	}
	for i := range scores {
		scores[i] = math.Exp(scores[i] - best)
		total += scores[i]
	}
	for i := range scores {
		scores[i] /= total
	}
	return scores
}

// solve returns x for which matrix × x = vector, by Cholesky's method. The matrix is positive
// definite, and only its lower half is read. Both arguments are overwritten.
func solve(matrix [][]float64, vector []float64) []float64 {
	for i := range vector {
		for j := range i + 1 {
			for k := range j {
				matrix[i][j] -= matrix[i][k] * matrix[j][k]
			}
			if j < i {
				matrix[i][j] /= matrix[j][j]
				vector[i] -= matrix[i][j] * vector[j]
			}
		}
		matrix[i][i] = math.Sqrt(matrix[i][i])
		vector[i] /= matrix[i][i]
	}
	for i := len(vector) - 1; i >= 0; i-- {
		for j := i + 1; j < len(vector); j++ {
			vector[i] -= matrix[j][i] * vector[j]
		}
		vector[i] /= matrix[i][i]
	}
	return vector
}
