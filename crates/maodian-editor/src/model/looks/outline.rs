//! A path as the pen sees it: points, each with a handle for the curve on either side.

use maodian::{Segment, Vec2, VectorPath};

use crate::model::attributes::number;

/// A contour's index, and the index of a point in it.
pub(crate) type Address = (usize, usize);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Point {
    pub(crate) at: Vec2,
    /// The offsets of the control points before and after it. A corner between straight lines has none.
    pub(crate) handles: [Vec2; 2],
}

impl Point {
    pub(crate) fn corner(at: Vec2) -> Self {
        Self { at, ..Self::default() }
    }

    pub(crate) fn is_corner(&self) -> bool {
        self.handles == [Vec2::ZERO; 2]
    }

    /// Whether the curve goes through it without a kink.
    pub(crate) fn is_smooth(&self) -> bool {
        let [before, after] = self.handles;
        before.dot(after) < -0.99 * before.length() * after.length()
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Contour {
    pub(crate) points: Vec<Point>,
    pub(crate) is_closed: bool,
}

/// The four points of a cubic Bézier curve.
#[derive(Clone, Copy)]
pub(crate) struct Curve([Vec2; 4]);

impl Curve {
    fn is_straight(self) -> bool {
        self.0[0] == self.0[1] && self.0[2] == self.0[3]
    }

    /// The control points of the two halves at `t`, with the point itself in the middle.
    fn split(self, t: f32) -> [Vec2; 5] {
        let between = |from: Vec2, to: Vec2| from + (to - from) * t;
        let [first, middle, last] = [0, 1, 2].map(|index| between(self.0[index], self.0[index + 1]));
        let before = between(first, middle);
        let after = between(middle, last);
        [first, before, between(before, after), after, last]
    }

    pub(crate) fn at(self, t: f32) -> Vec2 {
        self.split(t)[2]
    }
}

impl Contour {
    /// The curve from each point to the next.
    fn curves(&self) -> impl Iterator<Item = Curve> {
        let count = self.points.len().saturating_sub(usize::from(!self.is_closed));
        let pairs = self.points.iter().zip(self.points.iter().cycle().skip(1)).take(count);
        pairs.map(|(from, to)| Curve([from.at, from.at + from.handles[1], to.at + to.handles[0], to.at]))
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Outline {
    pub(crate) contours: Vec<Contour>,
}

impl Outline {
    pub(crate) fn of(path: &VectorPath) -> Self {
        let mut contours: Vec<Contour> = Vec::new();
        for segment in path.segments() {
            let start = match (segment, contours.last()) {
                (Segment::Move(at), _) => Some(*at),
                // What is drawn after a closed contour starts where that one did.
                (Segment::Line(_) | Segment::Cubic(_), Some(last)) if last.is_closed => Some(last.points[0].at),
                _ => None,
            };
            contours.extend(start.map(|at| Contour { points: vec![Point::corner(at)], is_closed: false }));
            let Some(Contour { points, is_closed }) = contours.last_mut() else { continue };
            let last = points.len() - 1;
            match *segment {
                Segment::Move(_) => {}
                Segment::Line(at) => points.push(Point::corner(at)),
                Segment::Cubic([first, second, at]) => {
                    points[last].handles[1] = first - points[last].at;
                    points.push(Point { at, handles: [second - at, Vec2::ZERO] });
                }
                Segment::Close => {
                    *is_closed = true;
                    if last > 0 && (points[last].at - points[0].at).length() < 0.005 {
                        points[0].handles[0] = points.remove(last).handles[0];
                    }
                }
            }
        }
        Self { contours }
    }

    pub(crate) fn points(&self) -> impl Iterator<Item = (Address, Point)> {
        self.contours.iter().enumerate().flat_map(|(number, contour)| {
            contour.points.iter().enumerate().map(move |(index, point)| ((number, index), *point))
        })
    }

    pub(crate) fn point(&mut self, (contour, index): Address) -> Option<&mut Point> {
        self.contours.get_mut(contour)?.points.get_mut(index)
    }

    /// Each curve or line, with the point that it starts at.
    pub(crate) fn curves(&self) -> impl Iterator<Item = (Address, Curve)> {
        self.contours.iter().enumerate().flat_map(|(number, contour)| {
            contour.curves().enumerate().map(move |(index, curve)| ((number, index), curve))
        })
    }

    /// Puts every point and handle where `change` takes it.
    pub(crate) fn map(&mut self, change: impl Fn(Vec2) -> Vec2) {
        for point in self.contours.iter_mut().flat_map(|contour| &mut contour.points) {
            let at = change(point.at);
            *point = Point { at, handles: point.handles.map(|handle| change(point.at + handle) - at) };
        }
    }

    /// Adds a point at `t` of the curve after a point, without changing the shape. `round` tidies what is new.
    pub(crate) fn split(&mut self, from: Address, t: f32, round: impl Fn(Vec2) -> Vec2) -> Option<Address> {
        let (_, curve) = self.curves().find(|(address, _)| *address == from)?;
        let points = &mut self.contours[from.0].points;
        let [first, before, at, after, last] = curve.split(t).map(round);
        let mut point = Point::corner(at);
        if !curve.is_straight() {
            let next = (from.1 + 1) % points.len();
            points[from.1].handles[1] = first - points[from.1].at;
            points[next].handles[0] = last - points[next].at;
            point.handles = [before - at, after - at];
        }
        points.insert(from.1 + 1, point);
        Some((from.0, from.1 + 1))
    }

    /// Removes a point, unless it is the only one.
    pub(crate) fn remove(&mut self, address: Address) {
        if self.point(address).is_some() && self.points().count() > 1 {
            let contour = &mut self.contours[address.0];
            contour.points.remove(address.1);
            contour.is_closed &= contour.points.len() > 1;
            self.contours.retain(|contour| !contour.points.is_empty());
        }
    }

    /// Rounds a corner, along the line between its neighbours, or makes a corner of any other point.
    pub(crate) fn toggle_curve(&mut self, (contour, index): Address, round: impl Fn(Vec2) -> Vec2) {
        let Some(Contour { points, is_closed }) = self.contours.get_mut(contour) else { return };
        let Some(point) = points.get(index).copied() else { return };
        let count = points.len();
        let [before, after] = if *is_closed {
            [(index + count - 1) % count, (index + 1) % count]
        } else {
            [index.saturating_sub(1), (index + 1).min(count - 1)]
        };
        let handle = if point.is_corner() { round((points[after].at - points[before].at) / 4.0) } else { Vec2::ZERO };
        points[index].handles = [-handle, handle];
    }

    /// SVG path data.
    pub(crate) fn to_path(&self) -> String {
        let pair = |point: Vec2| format!("{} {}", number(point.x), number(point.y));
        let mut commands = Vec::new();
        for contour in &self.contours {
            commands.extend(contour.points.first().map(|first| format!("M{}", pair(first.at))));
            for (index, curve) in contour.curves().enumerate() {
                let [_, first, second, end] = curve.0.map(pair);
                if !curve.is_straight() {
                    commands.push(format!("C{first} {second} {end}"));
                } else if index + 1 < contour.points.len() {
                    commands.push(format!("L{end}"));
                }
            }
            commands.extend(contour.is_closed.then(|| "Z".to_owned()));
        }
        commands.join(" ")
    }

    /// A value for `points`, and whether it is closed, if it is one contour of straight lines.
    pub(crate) fn to_polygon(&self) -> Option<(String, bool)> {
        let [contour] = &self.contours[..] else { return None };
        let pair = |point: &Point| point.is_corner().then(|| format!("{},{}", number(point.at.x), number(point.at.y)));
        Some((contour.points.iter().map(pair).collect::<Option<Vec<_>>>()?.join(" "), contour.is_closed))
    }
}
