package value

import "math"

// log2 approximates the binary logarithm of a positive number, to within 0.01.
func log2(x float64) float64 {
	const fractionBits, bias = 52, 1023
	bits := math.Float64bits(x)
	fraction := float64(int64(bits%(1<<fractionBits))) * (1.0 / (1 << fractionBits))
	return float64(int64(bits>>fractionBits)-bias) + fraction*(1.3466-0.3466*fraction)
}

// exp2 approximates two to the power x, to within 0.3%. It clamps x, so that a
// product of factors for all of a card's ports stays finite.
func exp2(x float32) float32 {
	const fractionBits, bias, limit = 23, 127, 16
	switch {
	case x > limit:
		x = limit
	case x < -limit:
		x = -limit
	}
	whole := int32(x + bias)
	fraction := x - float32(whole-bias)
	return math.Float32frombits(uint32(whole)<<fractionBits) * (1 + fraction*(0.6602+0.3398*fraction))
}
