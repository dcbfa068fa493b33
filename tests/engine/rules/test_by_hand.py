"""Figures and places, set by hand."""

from tests.engine.fights import Fight, bundled, facing, machine, part


def test_a_figure_set_by_hand_changes_that_figure_alone():
    fight = facing("scrapper")
    fight.add(name="N", block=bundled("scrapper"), at=[5, 0])
    assert "explodes" not in fight.edit(target="M", part="Power Cell", hp=0)
    fight.edit(target="M", part="Radar", max_hp=30, defense=5)
    fight.edit(target="M", max_hp=60, hp=50, name="Boss", side="party")
    assert (fight.parts("Boss"), fight.parts("Boss", "max_hp"), fight.parts("N")) == (
        [50, 0, 30],
        [60, 11, 30],
        [44, 11, 22],
    )
    fight.hit(target="Boss", part="Radar", damage={"fire": 1}, roll=5)
    assert fight.parts("Boss") == [48, 0, 28]
    fight.refuses("0 to 60", "edit", target="Boss", hp=61)
    fight.refuses("no “damage” to set", "edit", target="Boss", damage=3)
    fight.refuses("already", "edit", target="Boss", name="n")
    fight.refuses("nothing to set", "edit", target="Boss")


def test_placing_a_pack():
    fight = Fight()
    fight.add(name="R", hp=1, count=5, at=[50, 50])
    names = [f"R {number}" for number in range(1, 6)]
    before = [fight[name]["at"] for name in names]
    assert set(before) == {(50, 50), (55, 50), (45, 50), (50, 55), (50, 45)}
    fight.place(target=names, at=[0, 0], keep_formation=True)
    assert [fight[name]["at"] for name in names] == [(x - 50, y - 50) for x, y in before]
    fight.place(target="R 1", at=None)
    assert fight["R 1"]["at"] is None


def test_one_part_of_several_combatants_that_list_it_in_different_places():
    fight = facing(machine(part("Fin")))
    fight.add(name="N", block=machine(part("Tail"), part("Fin")))
    fight.edit(target=["M", "N"], part="Fin", hp=3)
    fight.reveal(target=["M", "N"], part="Fin")
    assert (fight.parts("M"), fight.parts("N"), fight.step.label) == ([100, 3], [100, 100, 3], "Reveal M and N (Fin)")
    assert [each.revealed for each in fight.who("N").parts] == [False, True]
