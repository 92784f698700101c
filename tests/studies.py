from runs.reviews import sheets, studies
from tests.installation import PASSWORD


def hold_study(run, person, score=lambda place: 5 if place % 5 else 4, **fields):
    """A blind study of the run, rated whole, signed and closed."""
    by_qa = {"actor": person("qa"), "reason": "Test"}
    study = studies.draw_study("Release", [run], **by_qa)
    for sheet in studies.assign(study.pk, [person("expert"), person("expert", "other")], **by_qa):
        for rating in sheet.ratings.all():
            sheets.rate(rating.pk, score=score(rating.place), would_act=True, actor=sheet.expert, **fields)
        sheets.sign_sheet(sheet.pk, password=PASSWORD, actor=sheet.expert)
    studies.close(study.pk, **by_qa)
    return study
