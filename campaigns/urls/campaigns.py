from django.urls import URLPattern, URLResolver, include, path

from campaigns.views.campaign import archiving, general_settings, home
from campaigns.views.members import people

_people = [
    path("", people.list_people, name="people"),
    path("invite/", people.invite, name="invite"),
    path("invitations/<slug:invitation_id>/revoke/", people.revoke, name="revoke_invitation"),
    path("leave/", people.leave, name="leave"),
    path("<slug:member_id>/role/", people.change_role, name="change_role"),
    path("<slug:member_id>/hand-over/", people.hand_over, name="hand_over"),
    path("<slug:member_id>/remove/", people.remove, name="remove_member"),
]

_settings: list[URLPattern | URLResolver] = [
    path("", general_settings.general_settings, name="settings"),
    path("archive/", archiving.archive, name="archive_campaign"),
    path("reopen/", archiving.reopen, name="reopen_campaign"),
    path("delete/", archiving.delete, name="delete_campaign"),
    path("restore/", archiving.restore, name="restore_campaign"),
    path("people/", include(_people)),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("new/", home.new_campaign, name="new_campaign"),
    path("new/sample/<slug:ruleset>/", home.new_sample, name="new_sample"),
    path("c/<slug:campaign_id>/settings/", include(_settings)),
]
