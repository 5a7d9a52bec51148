from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaigns.models import Campaign


def download(campaign: Campaign, ending: str, content_type: str, data: bytes) -> HttpResponse:
    name = f"{slugify(campaign.name, allow_unicode=True) or 'campaign'}{ending}"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(data, content_type, headers=headers)
