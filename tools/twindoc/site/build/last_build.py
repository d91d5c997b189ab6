"""A build with nothing to do. The last report holds until something changes that was read or written."""

import pickle
from contextlib import closing
from datetime import date

from twindoc.library.catalogue import environment
from twindoc.project import cache
from twindoc.project.messages import Language
from twindoc.site.build.bilingual_site import BilingualSite
from twindoc.site.build.footprint import UNKNOWABLE
from twindoc.site.build.job import BuildJob, Outcome
from twindoc.site.build.output import files_under


def recall_or_build(job: BuildJob) -> dict[Language, Outcome]:
    name, key = f"{job.home.name}.last", cache.digest(job, environment(), date.today())
    stamps, last = cache.load(name).get(key, (UNKNOWABLE.items(), b""))
    if all(cache.stamp(path) == then for path, then in stamps):
        return dict(pickle.loads(last))
    with closing(BilingualSite(job)) as sites:
        outcomes = sites.update()
    stamps = [(str(file), cache.stamp(file)) for file in files_under(job.out, ["."]).values()]
    idle = {}
    for language, outcome in outcomes.items():
        stamps += outcome.stamps.items()
        idle[language] = outcome._replace(read=0, written=set(), stamps={}, parts={})
    cache.store(name, {key: (stamps, pickle.dumps(idle))})
    return outcomes
