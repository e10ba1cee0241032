// Times CGAL on points from a file of doubles, x then y: cgal_points delaunay|hull FILE ANSWER.
// Prints the seconds that CGAL took, without reading, and writes its answer as doubles, x then y for each corner.
// The kernel has exact predicates on doubles. It is CGAL's fastest that gives the right answer.
#include <CGAL/Delaunay_triangulation_2.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/convex_hull_2.h>

#include <chrono>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

using Kernel = CGAL::Epick;
using Points = std::vector<Kernel::Point_2>;

// Prints the best time of as many runs as fit in a third of a second, and returns the last result.
template <class Work>
auto timed(Work work) {
    for (double best = 1e300, spent = 0;;) {
        auto start = std::chrono::steady_clock::now();
        auto result = work();
        double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        best = std::min(best, seconds);
        if ((spent += seconds) >= 0.3) {
            std::cout << best << '\n';
            return result;
        }
    }
}

Points delaunay(const Points& points) {
    auto mesh = timed([&] { return CGAL::Delaunay_triangulation_2<Kernel>(points.begin(), points.end()); });
    Points corners;
    for (auto face : mesh.finite_face_handles())
        for (int corner = 0; corner < 3; ++corner) corners.push_back(face->vertex(corner)->point());
    return corners;
}

Points hull(const Points& points) {
    return timed([&] {
        Points corners;
        CGAL::convex_hull_2(points.begin(), points.end(), std::back_inserter(corners));
        return corners;
    });
}

int main(int argc, char** argv) {
    if (argc != 4) return 2;
    Points points;
    std::ifstream input(argv[2], std::ios::binary);
    for (double pair[2]; input.read(reinterpret_cast<char*>(pair), sizeof pair);) points.emplace_back(pair[0], pair[1]);
    std::ofstream output(argv[3], std::ios::binary);
    for (const auto& corner : std::string(argv[1]) == "hull" ? hull(points) : delaunay(points)) {
        double pair[2] = {corner.x(), corner.y()};
        output.write(reinterpret_cast<char*>(pair), sizeof pair);
    }
}
