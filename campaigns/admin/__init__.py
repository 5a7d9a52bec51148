"""The Django admin, where GMs edit their catalogs. It holds nothing else."""

from campaigns.admin.kinds import DiseaseAdmin, EffectAdmin, PoisonAdmin
from campaigns.admin.site import CatalogSite
from campaigns.models import Disease, Effect, Poison

catalog_site = CatalogSite()
catalog_site.register(Disease, DiseaseAdmin)
catalog_site.register(Poison, PoisonAdmin)
catalog_site.register(Effect, EffectAdmin)
