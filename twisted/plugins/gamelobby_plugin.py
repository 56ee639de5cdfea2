from twisted.application.service import ServiceMaker

gamelobby = ServiceMaker(
    "gamelobby",
    "gamelobby.tap",
    "A server for any two-player game.",
    "gamelobby",
)
