use crate::{Id, Object};
use indexmap::IndexMap;

/// The stored objects of one scene or template.
#[derive(Clone, Debug, Default)]
pub struct ObjectTree {
    objects: IndexMap<Id, Object>,
    top_level: Siblings,
    children: IndexMap<Id, Siblings>,
    /// The parents whose lists may have a gap.
    open: Vec<Option<Id>>,
}

/// During an edit the list has a gap where it last changed, so that many changes along it cost one pass.
#[derive(Clone, Debug, Default)]
struct Siblings {
    before_gap: Vec<Id>,
    /// Last first.
    after_gap: Vec<Id>,
}

impl Siblings {
    fn len(&self) -> usize {
        self.before_gap.len() + self.after_gap.len()
    }

    fn move_gap(&mut self, index: usize) {
        match index.checked_sub(self.before_gap.len()) {
            Some(further) => self.before_gap.extend(self.after_gap.drain(self.after_gap.len() - further..).rev()),
            None => self.after_gap.extend(self.before_gap.drain(index..).rev()),
        }
    }

    /// Looks from the gap outwards.
    fn index_of(&self, id: &str) -> Option<usize> {
        let gap = self.before_gap.len();
        (0..gap.max(self.after_gap.len())).find_map(|distance| {
            let is_at = |side: &[Id]| side.iter().nth_back(distance).is_some_and(|sibling| **sibling == *id);
            is_at(&self.before_gap).then(|| gap - 1 - distance).or(is_at(&self.after_gap).then_some(gap + distance))
        })
    }
}

fn listed<'a>(before_gap: &'a [Id], after_gap: &'a [Id]) -> impl Iterator<Item = &'a Id> {
    before_gap.iter().chain(after_gap.iter().rev())
}

impl ObjectTree {
    pub fn get(&self, id: &str) -> Option<&Object> {
        self.objects.get(id)
    }

    pub fn is_empty(&self) -> bool {
        self.objects.is_empty()
    }

    pub fn children(&self, parent: Option<&Id>) -> &[Id] {
        debug_assert!(!self.has_gaps());
        self.siblings(parent).map_or(&[], |siblings| &siblings.before_gap)
    }

    fn siblings(&self, parent: Option<&Id>) -> Option<&Siblings> {
        parent.map_or(Some(&self.top_level), |parent| self.children.get(parent))
    }

    /// Every object in no particular order, which is quicker than [`Self::walk`].
    pub fn all(&self) -> impl Iterator<Item = &Object> {
        self.objects.values()
    }

    /// Every object with its depth, in hierarchy order.
    pub fn walk(&self) -> impl Iterator<Item = (usize, &Object)> {
        self.walk_through(&self.top_level.before_gap, &self.top_level.after_gap)
    }

    pub(crate) fn walk_from<'a>(&'a self, roots: &'a [Id]) -> impl Iterator<Item = (usize, &'a Object)> {
        self.walk_through(roots, &[])
    }

    fn walk_through<'a>(&'a self, before: &'a [Id], after: &'a [Id]) -> impl Iterator<Item = (usize, &'a Object)> {
        let mut levels = vec![listed(before, after)];
        std::iter::from_fn(move || {
            loop {
                let Some(id) = levels.last_mut()?.next() else {
                    levels.pop();
                    continue;
                };
                let depth = levels.len() - 1;
                levels.extend(self.children.get(id).map(|below| listed(&below.before_gap, &below.after_gap)));
                return Some((depth, &self.objects[id]));
            }
        })
    }

    /// The object itself, then its parents.
    pub fn lineage(&self, id: &str) -> impl Iterator<Item = &Object> {
        std::iter::successors(self.get(id), |object| self.get(object.parent_id.as_ref()?))
    }

    pub(crate) fn get_mut(&mut self, id: &str) -> Option<&mut Object> {
        self.objects.get_mut(id)
    }

    /// Answers where among its siblings it went. Unless that is last, [`Self::close_gaps`] must follow.
    pub(crate) fn insert(&mut self, object: Object, index: Option<usize>) -> usize {
        let count = self.siblings(object.parent_id.as_ref()).map_or(0, Siblings::len);
        let index = index.map_or(count, |index| index.min(count));
        self.before_gap_at(&object.parent_id, index).push(object.id.clone());
        self.objects.insert(object.id.clone(), object);
        index
    }

    /// Takes out one object, with its index among its siblings. Its children keep pointing at it.
    /// [`Self::close_gaps`] must follow.
    pub(crate) fn take(&mut self, id: &str) -> Option<(Object, usize)> {
        let object = self.objects.swap_remove(id)?;
        let siblings = self.siblings(object.parent_id.as_ref())?;
        let (index, is_only) = (siblings.index_of(id)?, siblings.len() == 1);
        match object.parent_id.as_ref().filter(|_| is_only) {
            Some(parent) => drop(self.children.swap_remove(parent)),
            None => drop(self.before_gap_at(&object.parent_id, index + 1).pop()),
        }
        Some((object, index))
    }

    fn before_gap_at(&mut self, parent: &Option<Id>, index: usize) -> &mut Vec<Id> {
        let siblings = match parent {
            Some(parent) => self.children.entry(parent.clone()).or_default(),
            None => &mut self.top_level,
        };
        if siblings.after_gap.is_empty() && index < siblings.len() {
            self.open.push(parent.clone());
        }
        siblings.move_gap(index);
        &mut siblings.before_gap
    }

    pub(crate) fn has_gaps(&self) -> bool {
        !self.open.is_empty()
    }

    pub(crate) fn close_gaps(&mut self) {
        for parent in std::mem::take(&mut self.open) {
            if let Some(siblings) = parent.map_or(Some(&mut self.top_level), |parent| self.children.get_mut(&parent)) {
                siblings.before_gap.extend(std::mem::take(&mut siblings.after_gap).into_iter().rev());
            }
        }
    }
}
