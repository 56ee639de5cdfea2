from gamelobby.games.isles import Isles
from gamelobby.kit import check


def test_isles_keeps_the_contract_and_its_secrets():
    check(Isles, options={"turns": 40}, matches=1)
