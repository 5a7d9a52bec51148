from typing import Annotated, Any

from django.http import HttpResponse
from ninja import Query, Router

from campaigns.api import answers
from campaigns.api.access import ApiRequest, member_in, party_state_for
from campaigns.api.errors import or_refused
from campaigns.services.clock.settling import look
from campaigns.services.forecasts import ask_to_deepen
from campaigns.services.site.rates import count_for_user
from campaigns.sheets.characters.cards import causes_on_cards, character_sheets
from campaigns.sheets.clock.stops import stop_causes
from campaigns.sheets.journal.lines import entries_for, lines_of
from campaigns.sheets.journal.passages import read_passages
from campaigns.sheets.labels import Labels
from campaigns.sheets.prognosis import dangers_ahead
from campaigns.sheets.visibility import Viewer
from campaigns.transfer import exporting
from campaigns.transfer.downloads import download

router = Router()


@router.get("/campaigns", response=or_refused(list[answers.ListedCampaign]))
def list_campaigns(request: ApiRequest) -> list[answers.ListedCampaign]:
    """The campaigns that you run or play in, newest first."""
    members = request.auth.user.memberships.filter(campaign__deleted_at=None).order_by("-joined_at")
    columns = ("campaign", "campaign__name", "campaign__ruleset", "role", "campaign__archived_at")
    return [
        answers.ListedCampaign(
            id=key, name=name, ruleset=ruleset, role=role, archived=bool(archived)
        )
        for key, name, ruleset, role, archived in members.values_list(*columns)
    ]


@router.get("/campaigns/{campaign_id}", response=or_refused(answers.CampaignAnswer))
def read_campaign(
    request: ApiRequest, campaign_id: str, party: str | None = None
) -> answers.CampaignAnswer:
    """The time and everyone's health, as far as you may know them."""
    visibility = look(Viewer.of(member_in(request, campaign_id)))
    campaign, party_states = visibility.campaign, visibility.party_states
    causes = [cause for party_state in party_states for cause in causes_on_cards(party_state)]
    stops = [
        cause for party_state in party_states for cause in stop_causes(visibility, party_state)
    ]
    labels = Labels(visibility, causes + stops)
    cards = (card for w in party_states for card in character_sheets(visibility, w, labels))
    return answers.CampaignAnswer(
        id=campaign.id,
        name=campaign.name,
        ruleset=campaign.ruleset,
        game_time=visibility.game_time(party_state_for(visibility, party)),
        characters=[answers.CharacterAnswer.model_validate(card) for card in cards],
        clocks=[
            answers.ClockAnswer.of(visibility, party_state, labels) for party_state in party_states
        ],
    )


@router.get("/campaigns/{campaign_id}/journal", response=or_refused(answers.JournalAnswer))
def read_journal(
    request: ApiRequest,
    campaign_id: str,
    limit: Annotated[int, Query(ge=1, le=1000)] = 200,
    offset: Annotated[int, Query(ge=0, le=100_000)] = 0,
    party: str | None = None,
) -> answers.JournalAnswer:
    """What has happened, as far as you may know it. With “party”, only what concerns that one."""
    visibility = look(Viewer.of(member_in(request, campaign_id)))
    entries = entries_for(visibility, party_state_for(visibility, party) if party else None)
    passages, more = read_passages(entries, offset + limit)
    shown = passages[offset:]
    lines = lines_of(visibility, shown)
    return answers.JournalAnswer.model_validate({"entries": lines, "more": more})


@router.get("/campaigns/{campaign_id}/forecast", response=or_refused(answers.ForecastAnswer))
def read_forecast(
    request: ApiRequest, campaign_id: str, party: str | None = None
) -> answers.ForecastAnswer:
    """The dangers of the next two weeks, by what you know. A quick answer comes first."""
    member = member_in(request, campaign_id)
    count_for_user(member.user_id, "forecasts")
    visibility = look(Viewer.of(member))
    sheet = dangers_ahead(visibility, party_state_for(visibility, party), everyone=True)
    ask_to_deepen(sheet.shallow)
    soonest_first = sorted(sheet.nearest, key=lambda danger: danger.odds.at)
    return answers.ForecastAnswer(
        runs=sheet.runs,
        reach=sheet.reach,
        final=not sheet.shallow,
        dangers=[answers.ComingDangerAnswer.of(danger) for danger in soonest_first],
    )


@router.get("/campaigns/{campaign_id}/export", response=or_refused(dict[str, Any]))
def export_campaign(request: ApiRequest, campaign_id: str) -> HttpResponse:
    """The whole campaign, as the file that the home page imports. For GMs."""
    member = member_in(request, campaign_id)
    count_for_user(member.user_id, "copies")
    return download(member.campaign, ".json", "application/json", exporting.export_campaign(member))
