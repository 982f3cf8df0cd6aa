"""A hurt animal's turns, left to the AI."""

LIMP = "Let the AI limp in"


def hurt(jockey, course):
    screen = jockey.sit(course, "bull hog").screen
    jockey.await_go()
    assert not screen.own_rows()
    racer = jockey.race.state.racers[0]
    racer.damaged = True
    screen.open_menu()
    jockey.choose(LIMP)
    return screen, racer


def test_the_ai_plays_a_hurt_animal_until_it_is_repaired(jockey, course):
    screen, racer = hurt(jockey, course)
    assert not screen.chooser
    assert jockey.await_go()
    assert not racer.damaged
    assert not screen.game.handed_over
    assert not screen.own_rows()


def test_a_person_can_take_over_again(jockey, course):
    screen, racer = hurt(jockey, course)
    screen.open_menu()
    jockey.choose("Take over again")
    assert jockey.await_go()
    assert racer.damaged
    assert [row.label for row in screen.own_rows()] == [LIMP]
