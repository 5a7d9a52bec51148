def leave_a_campaign_overdue(install):
    install.python(
        "from django.utils import timezone\n"
        "from campaigns.services.campaign.founding import found_campaign\n"
        "gm = User.objects.get_or_create(username='gwen', is_superuser=True)[0]\n"
        "found_campaign(gm, Campaign(name='Überfall'))\n"
        "Campaign.objects.update(due_at=timezone.now())"
    )


def is_settled(install):
    return not install.sql("SELECT id FROM campaigns_campaign WHERE due_at IS NOT NULL")
