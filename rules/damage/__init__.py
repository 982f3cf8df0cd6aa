"""What crashes, gunfire and fire do to a car, part by part.

`condition.Condition` is one car's state, and `fresh.fresh` makes it. The functions of `rams`,
`gunfire`, `dropped`, `upsets`, `strain` and `turn` take a `blow.Victim`,
change its condition and return a `report.DamageReport`. `effects` says how the damaged car drives.
"""
