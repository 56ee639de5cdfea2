"""A hosted ladder of 300 students, from an upload of 10 MB to the grades, and after a restart."""

from ..classroom import take_course
from ..stage import Stage

_REMARK = ", of a large course"


async def run(stage: Stage) -> None:
    await stage.start()
    sizes = stage.sizes
    terms = f"ladder_games={sizes.ladder_games} baseline_games=4"
    number = await take_course(stage, "text", terms, sizes.entrants, sizes.upload_bytes, _REMARK)
    for verb in ("standings", "grades"):
        await stage.start()
        await stage.command(stage.operator, f"{verb} {number}", f"{verb}{_REMARK} after a restart")
