//! Ranks an order of the tiles 1 to 8 by two lookups, one for each half of it.

/// By four tiles, three bits each: their share of the rank, and of the parity, as the
/// first four and as the last four.
static HALVES: [Half; 1 << 12] = halves();

#[derive(Clone, Copy)]
#[repr(align(4))]
struct Half {
    as_first: u16,
    as_last: u8,
    /// Bit 0 as the first four, and bit 1 as the last.
    odd: u8,
}

/// The rank of an order, and whether it is an odd permutation.
#[inline(always)]
pub fn rank(tiles: u32) -> (usize, bool) {
    // Three bits tell eight tiles apart, and keep the table small enough for the fastest cache.
    let pairs = tiles & 0x0707_0707 | tiles >> 1 & 0x3838_3838;
    let fours = (pairs & 0x003f_003f | pairs >> 2 & 0x0fc0_0fc0) as usize;
    let (first, last) = (&HALVES[fours & 0xfff], &HALVES[fours >> 16]);
    (usize::from(first.as_first) + usize::from(last.as_last), (first.odd ^ last.odd >> 1) & 1 == 1)
}

const fn halves() -> [Half; 1 << 12] {
    let mut halves = [Half { as_first: 0, as_last: 0, odd: 0 }; 1 << 12];
    let mut code = 0;
    while code < 8 * 8 * 8 * 8 {
        let items = [code & 7, code >> 3 & 7, code >> 6 & 7, code >> 9];
        let (mut key, mut first, mut last, mut odd, mut place) = (0, 0, 0, 0, 0);
        while place < 4 {
            // A Lehmer digit counts the smaller items still to come.
            let (mut first_digit, mut last_digit, mut other) = (items[place], 0, 0);
            while other < 4 {
                if items[other] < items[place] && other > place {
                    last_digit += 1;
                } else if items[other] < items[place] {
                    first_digit = usize::saturating_sub(first_digit, 1);
                }
                other += 1;
            }
            key |= ((items[place] + 1) % 8) << (3 * place);
            (first, last) = (first * (8 - place) + first_digit, last * (4 - place) + last_digit);
            odd ^= first_digit % 2 + last_digit % 2 * 2;
            place += 1;
        }
        halves[key] = Half { as_first: (first * 24) as u16, as_last: last as u8, odd: odd as u8 };
        code += 1;
    }
    halves
}
