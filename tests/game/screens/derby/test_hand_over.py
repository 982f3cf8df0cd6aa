"""A hurt animal's turns, left to the AI."""


def hurt(player, course):
    screen = player.start_derby(course, "bull hog").screen
    player.await_choice()
    assert not screen.menu_rows()
    racer = player.match.state.racers[0]
    racer.damaged = True
    screen.open_menu()
    player.pick("hand_over")
    return screen, racer


def test_the_ai_plays_a_hurt_animal_until_it_is_repaired(player, course):
    screen, racer = hurt(player, course)
    assert not screen.chooser
    assert player.await_choice()
    assert not racer.damaged
    assert not screen.game.handed_over
    assert not screen.menu_rows()


def test_a_person_can_take_over_again(player, course):
    screen, racer = hurt(player, course)
    screen.open_menu()
    player.pick("take_over")
    assert player.await_choice()
    assert racer.damaged
    assert [row.id for row in screen.menu_rows()] == ["hand_over"]
