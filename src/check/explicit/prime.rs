//! Primality below 2^64. No composite number in that range is a strong probable prime to each of the
//! first twelve primes (Sorenson and Webster), and every prime is.

const BASES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

pub(crate) fn is_prime(n: u64) -> bool {
    if n < 2 || BASES.iter().any(|&base| n.is_multiple_of(base)) {
        return BASES.contains(&n);
    }
    let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(n)) as u64;
    let twos = (n - 1).trailing_zeros();
    let odd = (n - 1) >> twos;
    BASES.iter().all(|&base| {
        let step =
            |power, bit| times(times(power, power), if odd >> bit & 1 == 1 { base } else { 1 });
        let power = (0..u64::BITS).rev().fold(1, step);
        let mut squares =
            std::iter::successors(Some(power), |&x| Some(times(x, x))).take(twos as usize);
        power == 1 || squares.any(|x| x == n - 1)
    })
}

#[cfg(test)]
mod tests {
    use super::is_prime;

    #[test]
    fn agrees_with_trial_division() {
        for n in 0..20_000u64 {
            assert_eq!(is_prime(n), n > 1 && (2..=n.isqrt()).all(|d| n % d != 0), "{n}");
        }
    }

    #[test]
    fn is_not_fooled_by_strong_pseudoprimes() {
        // The last of these passes every base up to 31.
        for n in [151 * 751 * 28_351, 10_670_053 * 32_010_157, 149_491 * 747_451 * 34_233_211] {
            assert!(!is_prime(n), "{n}");
        }
        assert!(is_prime((1 << 61) - 1) && is_prime(u64::MAX - 58));
    }
}
