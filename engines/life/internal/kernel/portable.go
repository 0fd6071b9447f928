package kernel

// A window holds rows j and j+16 in word j. The cells that a shift carries
// from one half to the other land in the ring that is spoilt anyway.
type window [16]uint64

// rowSum counts each cell and the two beside it, in two bits.
func rowSum(row uint64) (ones, twos uint64) {
	unlikeLeft := row ^ row<<1
	unlikeRight := unlikeLeft >> 1
	ones = row<<1 ^ unlikeRight
	return ones, ones ^ (unlikeLeft | unlikeRight)
}

// advance applies the rule to two rows at a time. The circuit is the one that
// the generator describes for AVX2.
func (w *window) advance(generations int) {
	for range generations {
		wrapped := w[0] >> 32
		above1, above2 := rowSum(w[15] << 32)
		upper1, upper2 := rowSum(w[0])
		for j := 0; j < len(w)-1; j += 2 {
			next := wrapped
			if j+2 < len(w) {
				next = w[j+2]
			}
			lower1, lower2 := rowSum(w[j+1])
			below1, below2 := rowSum(next)
			odd1, odd2, both2 := upper1^lower1, upper2^lower2, upper2&lower2
			blend := lower1 ^ odd2
			rule := func(cells, third1, third2 uint64) uint64 {
				twos := third2 ^ odd2
				mixed := (third1 ^ lower1) | odd1
				return (cells | (third1 ^ odd1)) & (both2 ^ (twos | blend)) &^ (mixed ^ twos)
			}
			w[j], w[j+1] = rule(w[j], above1, above2), rule(w[j+1], below1, below2)
			above1, above2, upper1, upper2 = lower1, lower2, below1, below2
		}
	}
}

func stepPortable(blocks []Block, sites []Site, queue []uint32, changed []Parts, generations int) {
	for i, index := range queue {
		links := &sites[index].Links
		nw, ne, sw, se := &blocks[links[NW]], &blocks[links[NE]], &blocks[links[SW]], &blocks[links[SE]]
		var w window
		for j := range w {
			k, lane := j&3, j>>2
			north := nw[k][lane+3]>>12 | ne[k][lane+3]<<12
			south := sw[k][lane+1]>>12 | se[k][lane+1]<<12
			w[j] = uint64(north) | uint64(south)<<32
		}
		w.advance(generations)
		block := &blocks[index]
		var difference Block
		for j := range BlockSize / 2 {
			k, lane := j&3, j>>2
			north, south := uint32(w[j+margin])&rowMask, uint32(w[j]>>32)&rowMask
			difference[k][lane+1], block[k][lane+1] = block[k][lane+1]^north, north
			difference[k][lane+4], block[k][lane+4] = block[k][lane+4]^south, south
		}
		changed[i] = difference.Occupied()
	}
}

func centrePortable(out, nw, ne, sw, se *Leaf, generations int) {
	var w window
	for j := range w {
		w[j] = uint64(nw.Row(j)) | uint64(ne.Row(j))<<16 | uint64(sw.Row(j))<<32 | uint64(se.Row(j))<<48
	}
	w.advance(generations)
	*out = Leaf{}
	for j := range LeafSize / 2 {
		out.AddRow(j, uint16(w[j+8]>>8))
		out.AddRow(j+8, uint16(w[j]>>40))
	}
}
