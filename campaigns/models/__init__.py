from campaigns.models.alerts import (
    Alert,
    DigestReader,
    Dispatch,
    Gathering,
    Subscription,
    Topic,
)
from campaigns.models.api import Receipt, Token
from campaigns.models.campaign import Campaign
from campaigns.models.catalog import AfflictionEntry, Disease, Entry, Poison, ShippedEntry
from campaigns.models.character import Character
from campaigns.models.discord import (
    BoundChannel,
    DiscordAccount,
    LinkOffer,
    StatusMessage,
    UnconfirmedCommand,
    Webhook,
)
from campaigns.models.effect import Effect
from campaigns.models.fights import FoeKind, SavedAttack
from campaigns.models.invitation import Invitation, OwnerInvitation
from campaigns.models.job import Job
from campaigns.models.journal import JournalEntry
from campaigns.models.log import Action, Checkpoint, Correction, RollBatch, SealReason
from campaigns.models.membership import Markup, Membership, Role
from campaigns.models.party import Party
from campaigns.models.player_request import PlayerRequest
from campaigns.models.preset import SavedPreset
from campaigns.models.request_sorts import RequestKind
from campaigns.models.share_link import ShareLink
from campaigns.models.user import User
from campaigns.models.wound import Wound

__all__ = [
    "Action",
    "AfflictionEntry",
    "Alert",
    "BoundChannel",
    "Campaign",
    "Character",
    "Checkpoint",
    "Correction",
    "DigestReader",
    "DiscordAccount",
    "Disease",
    "Dispatch",
    "Effect",
    "Entry",
    "FoeKind",
    "Gathering",
    "Invitation",
    "Job",
    "JournalEntry",
    "LinkOffer",
    "Markup",
    "Membership",
    "OwnerInvitation",
    "Party",
    "PlayerRequest",
    "Poison",
    "Receipt",
    "RequestKind",
    "Role",
    "RollBatch",
    "SavedAttack",
    "SavedPreset",
    "SealReason",
    "ShareLink",
    "ShippedEntry",
    "StatusMessage",
    "Subscription",
    "Token",
    "Topic",
    "UnconfirmedCommand",
    "User",
    "Webhook",
    "Wound",
]
