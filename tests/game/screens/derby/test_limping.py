"""A hurt animal's turns, left to the AI."""

LIMP = "Let the AI limp in"


def hurt(jockey, course):
    sitting = jockey.sit(course, "bull hog").screen
    jockey.await_go()
    assert not sitting.own_rows()
    racer = jockey.race.state.racers[0]
    racer.damaged = True
    sitting.open_menu()
    jockey.choose(LIMP)
    return sitting, racer


def test_the_ai_plays_a_hurt_animal_until_it_is_repaired(jockey, course):
    sitting, racer = hurt(jockey, course)
    assert not sitting.hand
    assert jockey.await_go()
    assert not racer.damaged
    assert not sitting.contest.handed_over
    assert not sitting.own_rows()


def test_a_person_can_take_over_again(jockey, course):
    sitting, racer = hurt(jockey, course)
    sitting.open_menu()
    jockey.choose("Take over again")
    assert jockey.await_go()
    assert racer.damaged
    assert [row.label for row in sitting.own_rows()] == [LIMP]
