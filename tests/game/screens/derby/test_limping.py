"""A hurt animal's turns, left to the AI."""


def hurt(jockey, course):
    screen = jockey.sit(course, "bull hog").screen
    jockey.await_go()
    assert not screen.menu_rows()
    racer = jockey.race.state.racers[0]
    racer.damaged = True
    screen.open_menu()
    jockey.pick("hand_over")
    return screen, racer


def test_the_ai_plays_a_hurt_animal_until_it_is_repaired(jockey, course):
    screen, racer = hurt(jockey, course)
    assert not screen.chooser
    assert jockey.await_go()
    assert not racer.damaged
    assert not screen.game.handed_over
    assert not screen.menu_rows()


def test_a_person_can_take_over_again(jockey, course):
    screen, racer = hurt(jockey, course)
    screen.open_menu()
    jockey.pick("take_over")
    assert jockey.await_go()
    assert racer.damaged
    assert [row.id for row in screen.menu_rows()] == ["hand_over"]
