// Times CGAL on a file of doubles: cgal_overlay segments FILE, or cgal_overlay intersection FILE FILE.
// A file holds x and y of each point in turn: the ends of segments, or a counter-clockwise polygon.
// Prints the seconds that CGAL took, without reading, and then its answer.
#include <CGAL/Arr_segment_traits_2.h>
#include <CGAL/Arrangement_2.h>
#include <CGAL/Exact_predicates_exact_constructions_kernel.h>
#include <CGAL/Polygon_set_2.h>

#include <chrono>
#include <fstream>
#include <iostream>
#include <memory>
#include <string>
#include <vector>

using Kernel = CGAL::Epeck;
using Points = std::vector<Kernel::Point_2>;
using Polygon = CGAL::Polygon_2<Kernel>;
using PolygonSet = CGAL::Polygon_set_2<Kernel>;

Points read(const char* path) {
    Points points;
    std::ifstream file(path, std::ios::binary);
    for (double xy[2]; file.read(reinterpret_cast<char*>(xy), sizeof xy);) points.emplace_back(xy[0], xy[1]);
    return points;
}

double shoelace(const Kernel::Point_2& p, const Kernel::Point_2& q) {
    return CGAL::to_double(CGAL::exact(p.x() * q.y() - q.x() * p.y())) / 2;
}

// Prints the best time of as many runs as fit in a third of a second. Freeing a result is not timed.
template <class Result, class Work>
std::unique_ptr<Result> timed(Work work) {
    std::unique_ptr<Result> result;
    double best = 1e300;
    for (double spent = 0; spent < 0.3;) {
        result = std::make_unique<Result>();
        auto start = std::chrono::steady_clock::now();
        work(*result);
        double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        best = std::min(best, seconds);
        spent += seconds;
    }
    std::cout << best << '\n';
    return result;
}

// Answer: the numbers of nodes, edges and bounded faces, and the area of those faces.
void segments(const Points& ends) {
    using Traits = CGAL::Arr_segment_traits_2<Kernel>;
    using Arrangement = CGAL::Arrangement_2<Traits>;
    auto cut = timed<Arrangement>([&](Arrangement& result) {
        std::vector<Traits::Curve_2> curves;
        for (size_t index = 0; index < ends.size(); index += 2) curves.emplace_back(ends[index], ends[index + 1]);
        CGAL::insert(result, curves.begin(), curves.end());
    });
    double area = 0;
    for (auto edge : cut->halfedge_handles())
        if (!edge->face()->is_unbounded()) area += shoelace(edge->source()->point(), edge->target()->point());
    std::cout << cut->number_of_vertices() << ' ' << cut->number_of_edges() << ' ' << cut->number_of_faces() - 1
              << ' ' << area;
}

// Answer: the numbers of parts, holes and vertices, and the area. The two sets are built before the clock starts.
void intersection(const Points& first, const Points& second) {
    PolygonSet one(Polygon(first.begin(), first.end())), other(Polygon(second.begin(), second.end()));
    auto common = timed<PolygonSet>([&](PolygonSet& result) { result.intersection(one, other); });
    std::vector<PolygonSet::Polygon_with_holes_2> parts;
    common->polygons_with_holes(std::back_inserter(parts));
    size_t holes = 0, vertices = 0;
    double area = 0;
    auto add = [&](const Polygon& ring) {
        vertices += ring.size();
        for (auto side = ring.edges_begin(); side != ring.edges_end(); ++side)
            area += shoelace(side->source(), side->target());
    };
    for (const auto& part : parts) {
        add(part.outer_boundary());
        for (const auto& hole : part.holes()) add(hole);
        holes += part.number_of_holes();
    }
    std::cout << parts.size() << ' ' << holes << ' ' << vertices << ' ' << area;
}

int main(int argc, char** argv) {
    std::cout.precision(17);
    std::string job = argc > 1 ? argv[1] : "";
    if (job == "segments" && argc == 3) {
        segments(read(argv[2]));
    } else if (job == "intersection" && argc == 4) {
        intersection(read(argv[2]), read(argv[3]));
    } else {
        return 2;
    }
}
