from bs4 import BeautifulSoup
from django.urls import reverse


class Visit:
    """A page whose forms are sent as a browser would send them."""

    def __init__(self, client, response):
        self.client, self.response = client, response
        self.soup = BeautifulSoup(response.content, "html.parser")
        self.text = " ".join(self.soup.get_text().split())

    @classmethod
    def of(cls, client, name, *args, **query):
        return cls(client, client.get(reverse(name, args=args), query, follow=True))

    def press(self, label, **typed):
        [button] = [each for each in self.soup("button") if each.get_text(strip=True) == label]
        if address := button.get("hx-post"):
            return Visit(self.client, self.client.post(address))
        form = button.find_parent("form")
        pressed = {button["name"]: button.get("value", "")} if button.has_attr("name") else {}
        here = self.response.wsgi_request.get_full_path()
        address = form.get("hx-post") or form.get("action") or here
        data = values_in(form) | pressed | typed
        return Visit(self.client, self.client.post(address, data, follow=True))

    def value(self, name):
        return values_in(self.soup).get(name)


def values_in(form):
    values = {}
    for control in form.select("input[name], select, textarea"):
        if control.name == "select":
            option = control.select_one("[selected]") or control.option
            value = option["value"] if option else ""
        elif control.name == "textarea":
            value = control.get_text().removeprefix("\n")
        elif control["type"] not in ("checkbox", "radio"):
            value = control.get("value", "")
        elif control.has_attr("checked"):
            value = control.get("value", "on")
        else:
            continue
        values.setdefault(control["name"], []).append(value)
    return values
