from django import template

from runs.reports.markdown import rendered

register = template.Library()
register.filter("markdown", rendered)
