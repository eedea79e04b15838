package term

import "math"

// Arithmetic returns the result of one of Go's binary operators on numbers, or nil if it is not
// a constant or a sum. isWhole is set for integers.
func Arithmetic(operator string, x, y *Term, isWhole bool) *Term {
	a, xIsNumber := x.AsNumber()
	b, yIsNumber := y.AsNumber()
	switch {
	case operator == "+" && yIsNumber:
		return x.Plus(b)
	case operator == "+" && xIsNumber:
		return y.Plus(a)
	case operator == "-" && yIsNumber:
		return x.Plus(-b)
	case !xIsNumber || !yIsNumber:
		return nil
	case operator == "*":
		return Number(a * b)
	case operator == "/" && b != 0 && isWhole:
		return Number(math.Trunc(a / b))
	case operator == "/" && b != 0:
		return Number(a / b)
	}
	return bitwise(operator, int64(a), int64(b))
}

func bitwise(operator string, a, b int64) *Term {
	switch {
	case operator == "%" && b != 0:
		return Number(float64(a % b))
	case operator == "&":
		return Number(float64(a & b))
	case operator == "|":
		return Number(float64(a | b))
	case operator == "^":
		return Number(float64(a ^ b))
	case operator == "&^":
		return Number(float64(a &^ b))
	case operator == "<<" && b >= 0:
		return Number(float64(a << b))
	case operator == ">>" && b >= 0:
		return Number(float64(a >> b))
	}
	return nil
}
