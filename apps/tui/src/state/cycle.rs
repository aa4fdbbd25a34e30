/// The choice `steps` after `current`, going round.
pub(super) fn cycle<T: Copy + PartialEq>(choices: &[T], current: T, steps: isize) -> T {
    let at = choices.iter().position(|&choice| choice == current).unwrap_or(0);
    choices[(at as isize + steps).rem_euclid(choices.len() as isize) as usize]
}
