from django.urls import include, path

from campaigns.views.campaign import transfer

_export = [
    path("", transfer.export, name="export"),
    path("campaign.json", transfer.campaign_file, name="campaign_file"),
    path("journal.md", transfer.journal_markdown, name="journal_markdown"),
    path("journal.csv", transfer.journal_csv, name="journal_csv"),
]

urlpatterns = [
    path("import/", transfer.import_campaign, name="import_campaign"),
    path("c/<slug:campaign_id>/settings/export/", include(_export)),
]
