package value

import "math"

// width is the number of units in the hidden layer.
const width = 48

// Vector is a number for each hidden unit.
type Vector [width]float32

// addScaled adds factor times other to v. It is unrolled because the players
// spend much of their time here.
func (v *Vector) addScaled(other *Vector, factor float32) {
	for i := 0; i <= width-8; i += 8 {
		v[i] += factor * other[i]
		v[i+1] += factor * other[i+1]
		v[i+2] += factor * other[i+2]
		v[i+3] += factor * other[i+3]
		v[i+4] += factor * other[i+4]
		v[i+5] += factor * other[i+5]
		v[i+6] += factor * other[i+6]
		v[i+7] += factor * other[i+7]
	}
}

func (v *Vector) dot(other *Vector) float32 {
	var even, odd float32
	for i := 0; i <= width-4; i += 4 {
		even += v[i]*other[i] + v[i+2]*other[i+2]
		odd += v[i+1]*other[i+1] + v[i+3]*other[i+3]
	}
	return even + odd
}

// rectify replaces negative numbers by zero, without a branch to mispredict.
func (v *Vector) rectify() {
	for i, x := range v {
		bits := math.Float32bits(x)
		v[i] = math.Float32frombits(bits &^ uint32(int32(bits)>>31))
	}
}

// gate zeroes v wherever the rectified vector active is zero.
func (v *Vector) gate(active *Vector) {
	for i, x := range active {
		if x == 0 {
			v[i] = 0
		}
	}
}
