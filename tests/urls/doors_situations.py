from tests.urls.doors import GMS, Door

DOORS = [
    Door("begin_preset", GMS, only="POST", page=False),
    Door("save_preset", GMS, only="POST", page=False),
    Door("delete_preset", GMS, only="POST", page=False, preset=lambda cast: "fog"),
    Door("end_situation", GMS, only="POST", page=False),
]
