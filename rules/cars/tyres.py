"""One tyre's figures. Its modifications apply in order: steel belts, tread, fireproofing."""

from rules.cars.design import Axle
from rules.cars.parts import PARTS, Steelbelting
from rules.cars.rows import Part
from rules.terrain import Tyres
from rules.units import nearest


def tyre(axle: Axle, compound: Tyres = Tyres.HARD) -> Part:
    bare, tread = PARTS.tyres[axle.tyres], axle.tread_type
    belts = PARTS.fittings.steelbelting if axle.steelbelted else Steelbelting()
    fireproofing_x = PARTS.fittings.fireproof_tyre_cost_x if axle.fireproof else 1
    added_dp = 0 if tread.racing and compound is Tyres.SOFTER else tread.dp
    return Part(
        cost=bare.cost * belts.cost_x * tread.cost_x * fireproofing_x,
        weight_lb=bare.weight_lb * belts.weight_x * tread.weight_x + tread.added_lb,
        dp=nearest((nearest(bare.dp * belts.dp_x) + added_dp) * tread.dp_x),
    )
