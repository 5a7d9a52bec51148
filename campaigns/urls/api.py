from django.urls import path

from campaigns.api import api
from campaigns.views.members import tokens

urlpatterns = [
    path("api/v1/", api.urls),
    path("account/tokens/", tokens.tokens, name="tokens"),
    path("account/tokens/<slug:token_id>/revoke/", tokens.revoke, name="revoke_token"),
]
